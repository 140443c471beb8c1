"""Union-find."""


class Groups:
    """Every number starts in a group of its own."""

    def __init__(self) -> None:
        self._parent: dict[int, int] = {}

    def find(self, item: int) -> int:
        parent = self._parent
        root = parent.get(item, item)
        if root not in parent:
            return root
        while root in parent:
            root = parent[root]
        while item != root:
            parent[item], item = root, parent[item]
        return root

    def join(self, a: int, b: int) -> bool:
        """Whether the two were apart."""
        a, b = self.find(a), self.find(b)
        if a != b:
            self._parent[b] = a
        return a != b
