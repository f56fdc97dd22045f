"""Where the sentence model comes from. The site's build reads this file too, so it imports nothing of the package."""

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
HASHES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "tokenizer_config.json": "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
}
"""The SHA-256 of each file."""
