"""The bar as a harness would draw it, without that harness."""
