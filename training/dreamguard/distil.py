"""Distils one static vector for each word from a pretrained sentence encoder."""

import json

import torch
from transformers import AutoModel, AutoTokenizer

from . import WORK

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
GENERAL_WORDS = 9000
WIDTH = 48
# A word in this share of all texts counts half.
COMMON = 0.02


def main() -> None:
    torch.set_num_threads(1)
    shares: dict[str, float] = json.loads((WORK / "words.json").read_text())
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    teacher = AutoModel.from_pretrained(TEACHER).eval()
    pieces: dict[str, int] = tokenizer.get_vocab()
    general = [
        w for w in sorted(pieces, key=pieces.__getitem__) if w.isascii() and w.isalpha() and len(w) > 1
    ]
    words = sorted({*general[:GENERAL_WORDS], *shares}, key=lambda w: (len(tokenizer.tokenize(w)), w))

    batches = []
    with torch.inference_mode():
        for start in range(0, len(words), 256):
            tokens = tokenizer(words[start : start + 256], padding=True, return_tensors="pt")
            states = teacher(**tokens).last_hidden_state
            batches.append((states * tokens["attention_mask"][..., None]).sum(1))
    vectors = torch.nn.functional.normalize(torch.cat(batches))
    vectors -= vectors.mean(0)
    axes = torch.linalg.svd(vectors, full_matrices=False).Vh[:WIDTH]
    weights = torch.tensor([COMMON / (COMMON + shares.get(word, 0.0)) for word in words])
    table = torch.nn.functional.normalize(vectors @ axes.T) * weights[:, None]

    quantised = (table * 127 / table.abs().max()).round().to(torch.int8)
    (WORK / "trajectory-words.bin").write_bytes(quantised.numpy().tobytes())
    (WORK / "trajectory-words.txt").write_text("\n".join(words) + "\n")


if __name__ == "__main__":
    main()
