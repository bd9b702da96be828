# title: bert4keras
# package: bert4keras==0.11.5
# home: tf115
# stack: today
# runs: A BERT classifier with warm-up and weight decay, a CRF tagger and a RoFormer train, save, load and predict
# first try: Stopped

import numpy as np
from bert4keras.layers import ConditionalRandomField
from bert4keras.models import build_transformer_model
from bert4keras.optimizers import Adam, extend_with_piecewise_linear_lr, extend_with_weight_decay
from cases import check_each
from keras.backend import clear_session
from keras.layers import Dense, Lambda
from keras.models import Model
from outcome import keep, made_up_weights

tokens = np.array([[1, 4, 5, 2, 0], [1, 6, 2, 7, 2], [1, 3, 2, 0, 0], [1, 7, 7, 4, 2]])
x = [tokens, (tokens > 5).astype(int)]


def encoder(kind):
    sizes = dict(vocab_size=8, hidden_size=8, num_hidden_layers=1, num_attention_heads=2, intermediate_size=6)
    return build_transformer_model(model=kind, hidden_act="gelu", max_position=6, **sizes)


def classifier(kind, optimizer):
    base = encoder(kind)
    model = Model(base.input, Dense(2, activation="softmax")(Lambda(lambda states: states[:, 0])(base.output)))
    model.compile(optimizer, "sparse_categorical_crossentropy", metrics=["accuracy"])
    return model, np.array([[0], [1], [1], [0]])


def scheduled():
    kind = extend_with_piecewise_linear_lr(extend_with_weight_decay(Adam), name="AdamWLR")
    options = dict(weight_decay_rate=0.5, exclude_from_weight_decay=["Norm", "bias"], lr_schedule={2: 1, 8: 0.1})
    return classifier("bert", kind(lr=0.01, **options))


def tagger():
    base, crf = encoder("bert"), ConditionalRandomField(lr_multiplier=10)
    model = Model(base.input, crf(Dense(3)(base.output)))
    model.compile(Adam(0.01), crf.sparse_loss, metrics=[crf.sparse_accuracy])
    return model, (tokens % 3)[..., None]


def check(name, make):
    clear_session()
    model, y = make()
    for layer in model.layers:
        layer.set_weights(made_up_weights(layer.get_weights()))
    history = model.fit(x, y, batch_size=2, epochs=3, shuffle=False, verbose=0).history
    keep(name + " history", [history[key] for key in sorted(history)])
    model.save_weights("best.weights")
    loaded, _ = make()
    loaded.load_weights("best.weights")
    # The tagger scores padding as minus infinity.
    keep(name + " after loading", np.exp(loaded.predict(x)))


cases = {"bert": scheduled, "tagger": tagger, "roformer": lambda: classifier("roformer", Adam(0.01))}
check_each(cases, check)
