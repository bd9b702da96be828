# title: Tensorpack
# package: tensorpack==0.9.8
# needs: tqdm==4.64.1 msgpack-numpy==0.4.8
# home needs: tabulate==0.8.10 msgpack==1.0.5 pyzmq==25.1.2 psutil==5.9.8
# stack needs: msgpack==1.1.0 pyzmq==26.2.0
# home: tf115
# stack: today
# runs: A convolutional network trains from a queue with callbacks, saves, loads and predicts
# first try: Ran

import numpy as np
import tensorflow as tf
import tensorpack as tp
from outcome import keep, made_up, made_up_weights
from tensorpack.tfutils import summary


class Model(tp.ModelDesc):
    def inputs(self):
        return [tf.TensorSpec((None, 8, 8, 1), tf.float32, "image"), tf.TensorSpec((None,), tf.int32, "label")]

    def build_graph(self, image, label):
        with tp.argscope(tp.Conv2D, kernel_size=3, filters=2):
            net = tp.LinearWrap(image).Conv2D("conv0", activation=tp.BNReLU).MaxPooling("pool", 2)
            logits = net.Conv2DTranspose("up", 2, 2, strides=2).Conv2D("conv1").FullyConnected("fc", 3)()
        tf.nn.softmax(logits, name="probabilities")
        error = tf.losses.sparse_softmax_cross_entropy(label, logits)
        cost = tf.add(error, tp.regularize_cost("fc/W", tp.l2_regularizer(0.01)), name="cost")
        summary.add_moving_summary(cost)
        return cost

    def optimizer(self):
        return tf.train.MomentumOptimizer(tf.get_variable("learning_rate", initializer=0.05, trainable=False), 0.9)


class MadeUpWeights(tp.Callback):
    def _before_train(self):
        weights = tf.trainable_variables()
        for variable, value in zip(weights, made_up_weights(self.trainer.sess.run(weights))):
            variable.load(value)


images = made_up("images", (8, 8, 8, 1))


def batches():
    return tp.BatchData(tp.DataFromList([[image, n % 3] for n, image in enumerate(images)], shuffle=False), 4)


tp.logger.set_logger_dir("log", "d")
callbacks = [
    MadeUpWeights(),
    tp.ModelSaver(),
    tp.InferenceRunner(batches(), tp.ScalarStats("cost")),
    tp.ScheduledHyperParamSetter("learning_rate", [(1, 0.01)]),
]
trainer = tp.SimpleTrainer()
# By default a weight may change while a gradient still needs it, so the numbers vary at home too.
trainer.GATE_GRADIENTS = True
config = tp.TrainConfig(model=Model(), data=tp.QueueInput(batches()), callbacks=callbacks, max_epoch=2)
tp.launch_train_with_config(config, trainer)
keep("validation costs", np.array(trainer.monitors.get_history("validation_cost"))[:, 1])

names = {"input_names": ["image"], "output_names": ["probabilities"]}
predict = tp.OfflinePredictor(tp.PredictConfig(model=Model(), session_init=tp.get_model_loader("log/checkpoint"), **names))
keep("prediction after loading", predict(images)[0])
