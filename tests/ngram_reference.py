"""The textbook formulas, one probability at a time, sharing no code with langlib."""

from collections import Counter, defaultdict

T = [["pes", "spi"], ["pes", "je", "doma"], ["macka", "spi"]]


class Reference:
    def __init__(self, sentences, order):
        self.order = order
        self.words = {w for s in sentences for w in s} | {"</s>", "<unk>"}
        self.after = defaultdict(Counter)
        self.before = defaultdict(set)
        for sentence in sentences:
            padded = ("<s>", *sentence, "</s>")
            for i in range(1, len(padded)):
                for j in range(max(i - order + 1, 0), i + 1):
                    self.after[padded[j:i]][padded[i]] += 1
                    if j > 0:
                        self.before[padded[j : i + 1]].add(padded[j - 1])

    def prob(self, smoothing, word, history):
        known = [w if w in self.words else "<unk>" for w in [*history, word]]
        *history, word = ["<s>", *known][-self.order :]
        return getattr(self, smoothing.replace("-", "_"))(word, tuple(history))

    def lower(self, method, w, h, *args):
        return method(w, h[1:], *args) if h else 1 / len(self.words)

    def mle(self, w, h):
        c = self.after[h]
        return c[w] / c.total() if c else self.mle(w, h[1:])

    def add_k(self, w, h):
        return (self.after[h][w] + 1) / (self.after[h].total() + len(self.words))

    def witten_bell(self, w, h):
        c, lower = self.after[h], self.lower(self.witten_bell, w, h)
        return (c[w] + len(c) * lower) / (c.total() + len(c)) if c else lower

    def jelinek_mercer(self, w, h):
        c, lower = self.after[h], self.lower(self.jelinek_mercer, w, h)
        weight = self.weights[len(h)]
        return weight * c[w] / c.total() + (1 - weight) * lower if c else lower

    def adjusted(self, h):
        if len(h) == self.order - 1 or h[:1] == ("<s>",):
            return self.after[h]
        return Counter({w: len(self.before[(*h, w)]) for w in self.after[h]})

    def discounts(self, length):
        histories = [h for h in self.after if len(h) == length]
        n = Counter(c for h in histories for c in self.adjusted(h).values())
        if n[1] and n[2] and n[3]:
            y = n[1] / (n[1] + 2 * n[2])
            d = [
                1 - 2 * y * n[2] / n[1],
                2 - 3 * y * n[3] / n[2],
                3 - 4 * y * n[4] / n[3],
            ]
            if all(x > 1e-9 for x in d):
                return [0, *d]
        return [0, 0.5, 1, 1.5]

    def kneser_ney(self, w, h):
        c, lower = self.adjusted(h), self.lower(self.kneser_ney, w, h)
        if not c:
            return lower
        d = self.discounts(len(h))
        freed = sum(d[min(x, 3)] for x in c.values())
        return (c[w] - d[min(c[w], 3)] + freed * lower) / c.total()
