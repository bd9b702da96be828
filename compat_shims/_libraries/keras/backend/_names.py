"""The functions of Keras 2's backend module, by what became of them."""

# tf.keras.backend still has these, and they work on anything that TensorFlow's operations take.
_PLAIN = """
    abs all any arange argmax argmin batch_get_value batch_normalization cast clip constant conv2d conv2d_transpose
    conv3d cos cumprod cumsum depthwise_conv2d dropout elu equal exp expand_dims eye flatten gather greater
    greater_equal in_top_k int_shape is_sparse l2_normalize less less_equal log max maximum min minimum name_scope
    not_equal one_hot ones ones_like permute_dimensions pool2d pool3d pow prod random_bernoulli random_normal
    random_normal_variable random_uniform random_uniform_variable reshape reverse round separable_conv2d shape sigmoid
    sign sin softplus softsign spatial_2d_padding spatial_3d_padding square squeeze stack sum tanh temporal_padding
    tile to_dense transpose truncated_normal zeros zeros_like
""".split()

# It has these too, but they fail on Keras 3's own tensors and variables, or mean something else than they once did.
FRAGILE = """
    batch_dot batch_flatten batch_set_value bias_add binary_crossentropy binary_focal_crossentropy cast_to_floatx
    categorical_crossentropy categorical_focal_crossentropy concatenate conv1d count_params ctc_batch_cost ctc_decode
    ctc_label_dense_to_sparse dot dtype eval foldl foldr get_value gradients hard_sigmoid map_fn mean
    moving_average_update ndim relu repeat repeat_elements resize_images resize_volumes rnn set_value softmax
    sparse_categorical_crossentropy sqrt std stop_gradient switch update update_add update_sub var variable
""".split()

KEPT_IN_TF_KERAS = frozenset(_PLAIN + FRAGILE)
