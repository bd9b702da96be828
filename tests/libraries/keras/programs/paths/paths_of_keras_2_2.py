# stack: today tf215
# reference: tf115
# fails: No module named 'keras.engine'
"""Modules, helpers and pickles of standalone Keras 2.2, and the names that its star imports passed on."""
import os
import pickle
import zipfile

from keras.engine import InputSpec, Layer

import h5py
import keras
import keras.layers.merge
import keras_applications.vgg16
from keras.applications.mobilenetv2 import MobileNetV2
from keras.callbacks import *
from keras.constraints import maxnorm
from keras.engine.network import Network
from keras.engine.training import Model
from keras.layers import *
from keras.layers.merge import _Merge, concatenate
from keras.legacy import interfaces
from keras.objectives import categorical_crossentropy
from keras.preprocessing import image, text
from keras.utils import HDF5Matrix, conv_utils, multi_gpu_model, np_utils
from keras.utils.data_utils import GeneratorEnqueuer, Sequence, get_file
from keras.utils.generic_utils import has_arg, to_list, transpose_shape
from keras.utils.layer_utils import count_params
from keras_applications.imagenet_utils import _obtain_input_shape, preprocess_input
from keras_preprocessing.image import ImageDataGenerator, list_pictures
from keras_preprocessing.sequence import TimeseriesGenerator, pad_sequences
from PIL import Image


def old_paths_lead_to_the_same_objects():
    assert (Layer, InputSpec, concatenate) == (keras.layers.Layer, keras.layers.InputSpec, keras.layers.concatenate)
    assert (Model, Sequence, MobileNetV2) == (keras.Model, keras.utils.Sequence, keras.applications.MobileNetV2)
    assert categorical_crossentropy is keras.losses.categorical_crossentropy and issubclass(Model, Network)
    assert keras.layers.core.Dense is keras.layers.Dense and callable(keras_applications.vgg16.VGG16)


def private_base_class():
    class Difference(_Merge):
        def _merge_function(self, inputs):
            return inputs[0] - 2 * inputs[1]

    x = Input((1,))
    assert Model(x, Difference()([x, x])).predict(np.ones((1, 1))) == -1 and maxnorm(3).max_value == 3


def names_from_stars():
    assert np.pi > 3 and K.floatx() == "float32" and initializers.Zeros is keras.initializers.Zeros


def helpers():
    assert conv_utils.normalize_tuple(3, 2, "size") == (3, 3) and K.normalize_data_format(None) == "channels_last"
    assert (conv_utils.conv_output_length(9, 3, "valid", 2), conv_utils.deconv_length(4, 2, 3, "valid", None)) == (4, 9)
    assert transpose_shape((8, 4, 5, 3), "channels_first", (1, 2)) == (8, 3, 4, 5)
    assert to_list(1) == [1] and has_arg(get_file, "origin")
    assert count_params(keras.Sequential([Dense(2, input_dim=3)]).weights) == 8
    assert _obtain_input_shape(None, 224, 32, "channels_last", True) == (224, 224, 3)
    assert preprocess_input(np.full((1, 1, 3), 255.0), mode="tf", backend=K).tolist() == [[[1, 1, 1]]]
    scale = interfaces.generate_legacy_interface(conversions=[("p", "rate")])(lambda self, rate: rate)
    assert scale(None, p=2) == 2
    try:
        multi_gpu_model(keras.Sequential(), gpus=2)
    except ValueError:
        return
    raise AssertionError("there are no two GPUs")


def labels_and_sequences():
    assert np_utils.to_categorical([1, 0]).dtype == "float32"
    assert keras.utils.to_categorical([1], 3, dtype="int8").tobytes() == b"\0\1\0"
    assert pad_sequences([[1]], 2).tolist() == [[0, 1]]
    assert TimeseriesGenerator(np.arange(4), np.arange(4), length=2)[0][0].tolist() == [[0, 1], [1, 2]]
    queue = GeneratorEnqueuer(iter(range(5)))
    queue.start()
    assert next(queue.get()) == 0
    queue.stop()
    with h5py.File("rows.h5", "w") as file:
        file["x"] = np.arange(5)
    assert HDF5Matrix("rows.h5", "x", 1, 4, normalizer=lambda rows: rows * 2)[:2].tolist() == [2, 4]


def pickled_tokenizer():
    with open("data/tokenizer_of_keras_2_2.pickle", "rb") as file:
        tokenizer = pickle.load(file)
    assert isinstance(tokenizer, text.Tokenizer)
    assert tokenizer.texts_to_sequences(["Bad plot, good film"]) == [[4, 1, 2, 3]]


def pictures():
    os.mkdir("pictures")
    Image.new("RGB", (4, 4), (255, 0, 0)).save("pictures/red.png")
    assert list_pictures("pictures") == [os.path.join("pictures", "red.png")]
    gray = image.img_to_array(image.load_img("pictures/red.png", grayscale=True, target_size=(2, 2)))
    assert gray.tolist() == [[[76], [76]]] * 2
    batches = ImageDataGenerator(rescale=0.5).flow(np.ones((3, 2, 2, 1)), batch_size=2)
    assert [batches.next().sum(), batches.next().sum()] == [4, 2]


def archive_unpacked_beside_itself():
    with zipfile.ZipFile("source.zip", "w") as archive:
        archive.writestr("pets/names.txt", "Rex")
    path = get_file("pets.zip", "file://" + os.path.abspath("source.zip"), extract=True, cache_dir=".")
    assert os.path.isfile(path) and os.listdir(os.path.join(os.path.dirname(path), "pets")) == ["names.txt"]


old_paths_lead_to_the_same_objects()
private_base_class()
names_from_stars()
helpers()
labels_and_sequences()
pickled_tokenizer()
pictures()
archive_unpacked_beside_itself()
