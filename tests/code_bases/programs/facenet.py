# title: FaceNet
# package: facenet==1.0.5
# home needs: scikit-learn==0.22.2.post1 joblib==0.14.1 opencv-python-headless==4.2.0.34
# stack needs: opencv-python-headless==5.1.0.95
# home: tf115
# stack: today
# runs: Its face detector; its SqueezeNet trains with the triplet loss, saves, loads and embeds
# first try: Ran

import tensorflow as tf
from facenet.src import facenet
from facenet.src.align import detect_face
from facenet.src.models import squeezenet
from outcome import keep, made_up, made_up_weights

with tf.Graph().as_default(), tf.Session() as sess:
    networks = detect_face.create_mtcnn(sess, None)
    boxes, points = detect_face.detect_face(made_up("scene", (30, 30, 3), 100) + 128, 20, *networks, [0, 0, 0], 0.7)
    keep("boxes", boxes)
    keep("landmarks", points)

faces = facenet.prewhiten(made_up("faces", (6, 48, 48, 3)))
with tf.Graph().as_default(), tf.Session() as sess:
    images = tf.placeholder(tf.float32, (None, 48, 48, 3), name="input")
    is_training = tf.placeholder(tf.bool, name="phase_train")
    features, _ = squeezenet.inference(images, 1.0, is_training, bottleneck_layer_size=4, weight_decay=1e-4)
    embeddings = tf.nn.l2_normalize(features, 1, 1e-10, name="embeddings")
    loss = facenet.triplet_loss(*tf.unstack(tf.reshape(embeddings, [-1, 3, 4]), 3, 1), 0.2)
    total = tf.add_n([loss, *tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)])
    weights, saver = tf.trainable_variables(), tf.train.Saver(tf.trainable_variables())
    last = [each for each in weights if "Bottleneck" in each.name]
    step = facenet.train(total, tf.Variable(0, trainable=False), "ADAGRAD", 0.01, 0.99, last, log_histograms=False)
    sess.run(tf.global_variables_initializer())
    values = made_up_weights(sess.run(weights))
    sess.run([each.initializer for each in weights], {v.initial_value: value for v, value in zip(weights, values)})
    keep("losses", [sess.run([total, step], {images: faces, is_training: True})[0] for _ in range(3)])
    saver.save(sess, "model/model-a.ckpt", global_step=3, write_meta_graph=False)
    saver.export_meta_graph("model/model-a.meta")

with tf.Graph().as_default(), tf.Session() as sess:
    facenet.load_model("model")
    keep("embeddings after loading", sess.run("embeddings:0", {"input:0": faces, "phase_train:0": False}))
