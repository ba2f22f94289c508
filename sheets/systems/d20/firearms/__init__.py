"""Guns and their attachments."""
