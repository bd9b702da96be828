# title: gpt-2-simple
# package: gpt-2-simple==0.7.2
# needs: tqdm==4.64.1 toposort==1.5
# home needs: regex==2022.10.31 requests==2.31.0 urllib3==1.26.18 idna==3.4 certifi==2023.7.22 charset-normalizer==2.1.1
# stack needs: regex==2024.11.6
# home: tf115
# stack: today
# runs: A tiny GPT-2 is fine-tuned with and without gradient checkpoints, saved and loaded, and writes text
# first try: Stopped

import json
import random
import shutil
from pathlib import Path

import gpt_2_simple as gpt2
import tensorflow as tf
from gpt_2_simple.src import encoder, model
from outcome import keep, made_up_weights

folder = Path("models/124M")
folder.mkdir(parents=True)
tokens = [*encoder.bytes_to_unicode().values(), "<|endoftext|>"]
sizes = {"n_vocab": len(tokens), "n_ctx": 1024, "n_embd": 8, "n_head": 1, "n_layer": 2}
(folder / "hparams.json").write_text(json.dumps(sizes))
(folder / "encoder.json").write_text(json.dumps({token: number for number, token in enumerate(tokens)}))
(folder / "vocab.bpe").write_text("#version\n")
Path("corpus.txt").write_text("the cat sat on the mat and then it left. " * 40)

sess = gpt2.start_tf_sess()
hparams = model.default_hparams()
hparams.override_from_dict(sizes)
model.model(hparams, tf.placeholder(tf.int32, [1, None]))
sess.run(tf.global_variables_initializer())
for variable, value in zip(tf.global_variables(), made_up_weights(sess.run(tf.global_variables()))):
    variable.load(value, sess)
tf.train.Saver().save(sess, str(folder / "model.ckpt"))

shutil.copytree(str(folder), "models/355M")

random.seed(0)
sess = gpt2.reset_session(sess)
# The larger models recompute their activations through a rewritten graph. It may read a weight before or after its
# update, which Adam's large first step would show and plain descent does not.
gpt2.finetune(sess, "corpus.txt", 1, "355M", learning_rate=0.01, optimizer="sgd", run_name="large", sample_length=8)
first = "model/h0/mlp/c_fc/w"
keep("update of a large model", sess.run(first + ":0") - tf.train.load_variable(str(folder), first), 1e-2)

sess = gpt2.reset_session(sess)
gpt2.finetune(sess, "corpus.txt", steps=3, learning_rate=0.01, accumulate_gradients=2, sample_length=8)

sess = gpt2.reset_session(sess)
gpt2.load_gpt2(sess)
keep("embedding after loading", sess.run("model/wte:0"))
text = gpt2.generate(sess, prefix="the cat", length=8, top_k=1, return_as_list=True)[0]
keep("text", [ord(letter) for letter in text], 0)
