# title: Object Detection API 2.8, on TensorFlow 1.13
# package: tf-models-research-object-detection==2.8.0.post1
# needs: scipy==1.5.4 matplotlib==3.3.4 cycler==0.11.0 kiwisolver==1.3.1 python-dateutil==2.8.2 pyparsing==2.4.7
# stack needs: pillow==8.4.0
# home: tf115
# stack: tf113
# runs: An SSD MobileNet trains, saves, loads and detects
# first try: Stopped

import os
import sys

import tensorflow.compat.v1 as tf
import object_detection

# Its own modules import slim's `nets` from the top level.
sys.path.append(os.path.dirname(object_detection.__file__))
from google.protobuf import text_format
from object_detection.builders import model_builder
from object_detection.protos import model_pb2
from outcome import keep, made_up, made_up_weights

LAYERS = """regularizer { l2_regularizer { weight: 0.0004 } } initializer { truncated_normal_initializer {} }"""
CONFIG = """ssd {
  num_classes: 2
  image_resizer { fixed_shape_resizer { height: 64 width: 64 } }
  feature_extractor { type: "ssd_mobilenet_v1" depth_multiplier: 0.1 min_depth: 4 conv_hyperparams { %s } }
  box_coder { faster_rcnn_box_coder {} }
  matcher { argmax_matcher { force_match_for_each_row: true } }
  similarity_calculator { iou_similarity {} }
  anchor_generator { ssd_anchor_generator { num_layers: 6 aspect_ratios: 1 } }
  box_predictor { convolutional_box_predictor { use_dropout: false conv_hyperparams { %s } } }
  loss { classification_loss { weighted_sigmoid {} } localization_loss { weighted_smooth_l1 {} } }
  post_processing { batch_non_max_suppression { max_detections_per_class: 2 max_total_detections: 3 } }
}""" % (LAYERS, LAYERS)

model = model_builder.build(text_format.Parse(CONFIG, model_pb2.DetectionModel()), is_training=True)
model.provide_groundtruth([tf.constant([[0.1, 0.2, 0.7, 0.9]])], [tf.constant([[0.0, 1.0]])])
images, shapes = model.preprocess(tf.constant(made_up("image", (1, 64, 64, 3), 127) + 128))
prediction = model.predict(images, shapes)
loss = tf.add_n(list(model.loss(prediction, shapes).values()))
detections = model.postprocess(prediction, shapes)
train = tf.train.GradientDescentOptimizer(0.001).minimize(loss)
saver = tf.train.Saver()
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    weights = tf.trainable_variables()
    for weight, value in zip(weights, made_up_weights(session.run(weights))):
        weight.load(value)
    losses = []
    for _ in range(3):
        losses.append(session.run(loss))
        session.run(train)
    keep("losses", losses)
    saver.save(session, "./model")
with tf.Session() as session:
    saver.restore(session, "./model")
    keep("boxes after loading", session.run(detections["detection_boxes"]))
    keep("scores after loading", session.run(detections["detection_scores"]))
