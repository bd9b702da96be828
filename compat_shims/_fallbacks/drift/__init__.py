"""What keeps an old library working beside a newer protobuf, h5py, NumPy or PyYAML."""
