"""keras-tuner across its rename."""
