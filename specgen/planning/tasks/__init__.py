"""Turning approved plans into task tools."""
