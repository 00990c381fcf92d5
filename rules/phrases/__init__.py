"""Terms and vocabularies: what phrases, forms and the reference are made from."""
