"""The encoders: from a bar's styled spans to what each kind of reader takes."""
