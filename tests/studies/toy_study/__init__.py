"""`marathons`: how often does a game run long? A whole study, which a test copies into simkit/studies."""
