# title: keras-bert
# package: keras-bert==0.89.0
# needs: keras-transformer==0.40.0 keras-pos-embd==0.13.0 keras-multi-head==0.29.0 keras-self-attention==0.51.0 keras-layer-normalization==0.16.0 keras-position-wise-feed-forward==0.8.0 keras-embed-sim==0.10.0
# home: tf210
# stack: today
# runs: BERT pre-trains with AdamWarmup, saves, loads, goes on training, and is fine-tuned
# first try: Stopped

import numpy as np
from keras_bert import AdamWarmup, compile_model, gen_batch_inputs, get_base_dict, get_custom_objects, get_model
from outcome import keep, made_up_weights
from tensorflow import keras

np.random.seed(0)
words, tokens = list("abcdefgh"), get_base_dict()
tokens.update({word: index for index, word in enumerate(words, len(tokens))})
pairs = [[words[start : start + 3], words[start + 2 : 2 * start + 3]] for start in range(4)]
x, y = gen_batch_inputs(pairs, tokens, list(tokens), seq_len=10, mask_rate=0.4)

model = get_model(len(tokens), 10, 10, embed_dim=8, transformer_num=1, head_num=2, feed_forward_dim=12, dropout_rate=0)
model.set_weights(made_up_weights(model.get_weights()))
compile_model(model, decay_steps=10, warmup_steps=2, learning_rate=0.01)
keep("first prediction", model.predict(x)[0])
history = model.fit(x, y, batch_size=2, epochs=2, shuffle=False, verbose=0).history
keep("losses", [history[key] for key in ("loss", "MLM_loss", "NSP_loss")])
model.save("bert.h5")

loaded = keras.models.load_model("bert.h5", custom_objects=get_custom_objects())
keep("prediction after loading", loaded.predict(x)[0])
keep("losses after loading", [loaded.train_on_batch(x, y) for _ in range(2)])

classifier = keras.Model(loaded.inputs[:2], loaded.get_layer("NSP").output)
classifier.compile(AdamWarmup(10, 2, learning_rate=0.01), "sparse_categorical_crossentropy", metrics=["accuracy"])
keep("fine-tuning", [classifier.train_on_batch(x[:2], y[1]) for _ in range(3)])
