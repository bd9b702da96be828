# title: Spektral
# package: spektral==1.3.1
# needs: networkx==3.2.1 tqdm==4.64.1
# home: tf215
# stack: today
# runs: Graph networks for nodes and for whole graphs train through its loaders, save, load and predict
# first try: ?

import traceback

import numpy as np
import scipy.sparse
from outcome import keep, made_up, made_up_weights
from spektral import layers
from spektral.data import BatchLoader, Dataset, DisjointLoader, Graph, SingleLoader
from spektral.models import GCN
from tensorflow import keras


class Rings(Dataset):
    def __init__(self, sizes, by_node):
        self.sizes, self.by_node = sizes, by_node
        super().__init__()

    def read(self):
        return [self.ring(size) for size in self.sizes]

    def ring(self, size):
        links = np.roll(np.eye(size, dtype="float32"), 1, 0)
        labels = np.eye(2)[np.arange(size) % 2 if self.by_node else size % 2]
        return Graph(made_up(str(size), (size, 3)), scipy.sparse.csr_matrix(links + links.T), y=labels)


class Classifier(keras.Model):
    def __init__(self, convolution, pooling):
        super().__init__()
        self.convolution, self.pooling, self.head = convolution, pooling, keras.layers.Dense(2, "softmax")

    def call(self, inputs):
        nodes = self.convolution(inputs[:2])
        return self.head(self.pooling([nodes, inputs[2]] if len(inputs) == 3 else nodes))


def for_nodes(convolution):
    nodes, links = keras.Input((3,)), keras.Input((None,), sparse=True)
    return keras.Model([nodes, links], keras.layers.Dense(2, "softmax")(convolution([nodes, links])))


def check(name, loader, make):
    model, batch = make(), next(loader)[0]
    model(batch)
    model.set_weights(made_up_weights(model.get_weights()))
    keep(name + " first prediction", model(batch).numpy())
    model.compile(keras.optimizers.Adam(0.02), "categorical_crossentropy")
    keep(name + " losses", model.fit(loader.load(), steps_per_epoch=1, epochs=3, verbose=0).history["loss"])
    model.save_weights("weights.h5")
    loaded = make()
    loaded(batch)
    loaded.load_weights("weights.h5")
    keep(name + " after loading", loaded(batch).numpy())


one = SingleLoader(Rings([6], True))
disjoint, padded = (kind(Rings([3, 4, 5], False), batch_size=3, shuffle=False) for kind in (DisjointLoader, BatchLoader))
cases = {
    "GCN": (one, lambda: GCN(2, channels=4, dropout_rate=0)),
    "GAT": (one, lambda: for_nodes(layers.GATConv(2, attn_heads=2, dropout_rate=0))),
    "Cheb": (one, lambda: for_nodes(layers.ChebConv(3, K=3))),
    "GraphSage": (disjoint, lambda: Classifier(layers.GraphSageConv(3), layers.GlobalAvgPool())),
    "GIN": (disjoint, lambda: Classifier(layers.GINConv(3), layers.GlobalSumPool())),
    "GCS": (padded, lambda: Classifier(layers.GCSConv(3), layers.GlobalAttentionPool(3))),
}
for name, (loader, make) in cases.items():
    try:
        check(name, loader, make)
    except Exception:
        traceback.print_exc()
