"""The names of `tf.contrib`: a `ROWS` list in each file, and the index that reads them."""
