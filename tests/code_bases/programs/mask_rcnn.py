# title: Mask R-CNN
# package: mrcnn==0.2
# home needs: scikit-image==0.16.2 PyWavelets==1.1.1 imageio==2.9.0 networkx==2.6.3 matplotlib==3.2.2 cycler==0.11.0 kiwisolver==1.4.5 pyparsing==3.1.4 python-dateutil==2.9.0.post0
# stack needs: scikit-image==0.26.0 lazy-loader==0.6 imageio==2.39.0 tifffile==2026.3.3
# home: tf115
# stack: today
# runs: With a small backbone, the heads and then all layers train; a checkpoint is loaded for `detect` and `run_graph`
# first try: Stopped

import keras.layers as KL
import numpy as np
from mrcnn import model as modellib
from mrcnn import utils
from mrcnn.config import Config
from outcome import keep, made_up, made_up_weights

IMAGE = (made_up("image", (64, 64, 3), 4) + 115).astype("uint8")


def backbone(x, stage5, train_bn):
    stages = []
    for stage in range(1, 6):
        x = KL.Conv2D(4, 3, strides=2, padding="same", activation="tanh", name="res%d" % stage)(x)
        x = modellib.BatchNorm(name="bn%d" % stage)(x, training=train_bn)
        stages.append(x)
    return stages


class Small(Config):
    """There is room for every anchor and every proposal, so that none is picked at random."""

    NAME = "squares"
    NUM_CLASSES = 3
    IMAGES_PER_GPU = 2
    STEPS_PER_EPOCH = 2
    VALIDATION_STEPS = 1
    BACKBONE = staticmethod(backbone)
    IMAGE_MIN_DIM = IMAGE_MAX_DIM = 64
    TOP_DOWN_PYRAMID_SIZE = FPN_CLASSIF_FC_LAYERS_SIZE = 8
    RPN_ANCHOR_SCALES = (110, 108, 106, 104, 102)
    RPN_TRAIN_ANCHORS_PER_IMAGE = 2048
    POST_NMS_ROIS_TRAINING = POST_NMS_ROIS_INFERENCE = 4
    TRAIN_ROIS_PER_IMAGE = 16
    ROI_POSITIVE_RATIO = 0.25
    USE_MINI_MASK = False
    # Only a region's centre is sampled. At the image's edge, the last bit of a box decides between a feature and 0.
    POOL_SIZE = MASK_POOL_SIZE = 1
    MASK_SHAPE = (2, 2)
    MAX_GT_INSTANCES = DETECTION_MAX_INSTANCES = 3
    DETECTION_MIN_CONFIDENCE = 0.1

    def COMPUTE_BACKBONE_SHAPE(self, image_shape):
        return np.array([[image_shape[0] // stride, image_shape[1] // stride] for stride in self.BACKBONE_STRIDES])


class Squares(utils.Dataset):
    def load_image(self, image_id):
        return IMAGE

    def load_mask(self, image_id):
        mask = np.zeros((64, 64, 1), bool)
        mask[3:60, 5:62] = True
        return mask, np.array([1], "int32")


squares = Squares()
squares.add_class("shapes", 1, "square")
squares.add_class("shapes", 2, "circle")
squares.add_image("shapes", 0, None)
squares.prepare()

model = modellib.MaskRCNN("training", Small(), "logs")
network = model.keras_model
for layer in network.layers:
    layer.set_weights(made_up_weights(layer.get_weights()))
for epoch, layers in enumerate(["heads", "all"], 1):
    model.train(squares, squares, learning_rate=0.002, epochs=epoch, layers=layers)
    keep("number of logs, " + layers, len(network.history.history))
    for name, values in sorted(network.history.history.items()):
        keep(name + ", " + layers, values)
    for name in ["res1", "rpn_model", "mrcnn_class_bn1", "mrcnn_mask"]:
        start = made_up_weights(network.get_layer(name).get_weights())[0]
        keep("change of " + name + ", " + layers, network.get_layer(name).get_weights()[0] - start, 1e-2)

detector = modellib.MaskRCNN("inference", Small(), "logs")
detector.load_weights(model.checkpoint_path.format(epoch=2), by_name=True)
found = detector.detect([IMAGE[::-1], IMAGE])[1]
assert len(found["rois"])
for name in ["rois", "class_ids", "scores", "masks"]:
    keep(name, found[name])
wanted = [(name, detector.keras_model.get_layer(name).output) for name in ["ROI", "mrcnn_bbox", "mrcnn_mask"]]
for name, value in detector.run_graph([IMAGE[::-1], IMAGE], wanted).items():
    keep("output of " + name, value)
