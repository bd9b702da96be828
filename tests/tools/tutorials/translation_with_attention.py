# stack: today
# reference: tf215
"""An encoder's GRU hands its state to a decoder, as in tutorials on translation."""

import tensorflow as tf


class Encoder(tf.keras.Model):
    def __init__(self, vocab_size, units, batch_size):
        super().__init__()
        self.units, self.batch_size = units, batch_size
        self.embedding = tf.keras.layers.Embedding(vocab_size, 4)
        self.gru = tf.keras.layers.GRU(units, return_sequences=True, return_state=True)

    def call(self, x, hidden):
        output, state = self.gru(self.embedding(x), initial_state=hidden)
        return output, state

    def initialize_hidden_state(self):
        return tf.zeros((self.batch_size, self.units))


encoder = Encoder(10, 3, 2)
output, state = encoder(tf.ones((2, 5), tf.int32), encoder.initialize_hidden_state())
loss_object = tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True, reduction="none")
train_loss = tf.keras.metrics.Mean(name="train_loss")
for _ in range(2):
    train_loss.reset_states()
    train_loss(loss_object(tf.zeros(2), state))
