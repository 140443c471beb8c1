"""Topic and form to bars, by the n-gram writer or the neural writer."""
