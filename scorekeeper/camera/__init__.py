"""Devices, frames, and when a throw has happened."""
