"""Hands TensorFlow on, as libraries for both versions did."""
from tensorflow.compat.v1 import *
