"""The scores of KGSimple (Colas, Ma, He, Bai and Wang, 2023, section 3.4)."""
