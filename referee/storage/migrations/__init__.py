"""Bringing files of earlier formats up to date. Nothing here imports a live model, as those go on changing."""
