"""What other libraries' topics and the tools need to know about Python."""
