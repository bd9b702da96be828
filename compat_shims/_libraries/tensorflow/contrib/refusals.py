"""Old arguments that cannot be honoured."""


def refuse_unless(**honoured: bool) -> None:
    refused = [name + "=" for name, is_honoured in honoured.items() if not is_honoured]
    if refused:
        raise NotImplementedError(
            f"compat_shims: this value of {', '.join(refused)} went with tf.contrib, and cannot be honoured. Leave it "
            'at its default, or run the program on Python 3.7 with pip install "tensorflow<2"'
        )
