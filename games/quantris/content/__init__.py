"""The modes, pieces and objectives that ship."""
