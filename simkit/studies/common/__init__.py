"""What the studies share: their declaration, options, results, playing and saving."""
