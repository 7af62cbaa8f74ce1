"""jieba as a command:  TEXT."""

import sys
from pathlib import Path

import jieba

if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
        print(*jieba.cut(line))
