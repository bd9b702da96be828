# title: Spektral
# package: spektral==1.0.6
# needs: networkx==2.6.3 tqdm==4.64.1
# home: tf215
# stack: today
# runs: Graph convolutions on a sparse graph, and pooling on batches of graphs, train, save, load and predict
# first try: Stopped

import numpy as np
import scipy.sparse
from cases import check_each
from outcome import keep, made_up, made_up_weights
from spektral import layers
from spektral.data import BatchLoader, Dataset, Graph, SingleLoader
from tensorflow.keras import Input, Model
from tensorflow.keras.layers import Dense
from tensorflow.keras.optimizers import SGD


def ring(size, y):
    edges = np.roll(np.eye(size, dtype="float32"), 1, axis=0)
    return Graph(x=made_up("nodes", (size, 3)), a=scipy.sparse.csr_matrix(edges + edges.T), y=y)


class Rings(Dataset):
    def __init__(self, graphs):
        self.given = graphs
        super().__init__()

    def read(self):
        return self.given


def of_nodes(convolution):
    x, a = Input((3,)), Input((6,), sparse=True)
    model = Model([x, a], Dense(2, "softmax")(convolution([x, a])))
    return model, SingleLoader(Rings([ring(6, np.eye(2)[np.arange(6) % 2])]))


class Pooling(Model):
    def __init__(self):
        super().__init__()
        self.convolution, self.cut = layers.GCSConv(4, activation="tanh"), layers.MinCutPool(2)
        self.pool, self.head = layers.GlobalAttentionPool(3), Dense(2, "softmax")

    def call(self, inputs):
        x, a = inputs
        x, a = self.cut([self.convolution([x, a]), a])
        return self.head(self.pool(x))


def of_graphs():
    return Pooling(), BatchLoader(Rings([ring(size, np.eye(2)[size % 2]) for size in (3, 4, 5)]), 3, shuffle=False)


def check(name, make):
    model, loader = make()
    inputs, _ = next(loader)
    model(inputs)
    model.set_weights(made_up_weights(model.get_weights()))
    model.compile(SGD(0.1), "categorical_crossentropy", weighted_metrics=["acc"])
    history = model.fit(loader.load(), steps_per_epoch=loader.steps_per_epoch, epochs=3, verbose=0).history
    keep(name + " history", [history["loss"], history["acc"]])
    model.save_weights(name + ".h5")
    loaded, _ = make()
    loaded(inputs)
    loaded.load_weights(name + ".h5")
    keep(name + " after loading", loaded(inputs, training=False).numpy())


cases = {
    "GCN": lambda: of_nodes(layers.GCNConv(4, activation="tanh", kernel_regularizer="l2")),
    "GAT": lambda: of_nodes(layers.GATConv(2, attn_heads=2, dropout_rate=0)),
    "Cheb": lambda: of_nodes(layers.ChebConv(4, K=3)),
    "GraphSage": lambda: of_nodes(layers.GraphSageConv(4)),
    "GIN": lambda: of_nodes(layers.GINConv(4, mlp_hidden=[3])),
    "MinCut": of_graphs,
}
check_each(cases, check)
