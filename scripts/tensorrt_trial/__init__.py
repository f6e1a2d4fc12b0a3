"""Holds the TensorRT target against a real TensorRT."""
