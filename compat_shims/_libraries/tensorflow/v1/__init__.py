"""Programs written for TensorFlow 1: its public names, its meanings and its execution mode."""
