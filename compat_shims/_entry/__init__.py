"""Ways in: the command line and the start-up hook."""
