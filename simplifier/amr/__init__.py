"""Abstract Meaning Representation: graphs of sentences, their parsers and their realisers."""
