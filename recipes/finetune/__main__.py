"""Trains the encoders and writes their files. recipes/README.md has the options and the costs."""

import argparse
import logging
import shutil
from pathlib import Path

from . import mixtures
from .distillation import label_with, teacher_labelled
from .encoders import untrained
from .english_odds import write_english_odds
from .examples import Example
from .exclusions import trainable
from .export import export, write_checksums
from .public_data import PublicData
from .training import Stage, Trainer
from .validation import describe_scores
from .word_rows import write_chinese_rows, write_english_rows, write_summary

RATES = {"teacher": 6e-4, "english": 1.3e-4, "multilingual": 1.3e-4}
FILE_NAMES = {"teacher": "accurate", "english": "english", "multilingual": "multilingual"}
SAMPLE_TEXTS = 200
PUBLIC, TAUGHT, LAST = Stage("public", (1.0, 0.75)), Stage("taught", (0.75, 0.0)), Stage("last", (0.25, 0.0))

log = logging.getLogger(__name__)


class Recipe:
    """Each step does what it depends on first, and nothing that its work folder shows to be done."""

    def __init__(self, data: PublicData, work: Path, models: Path, most_rows: int | None) -> None:
        self.data = data
        self.work = work
        self.models = models
        self.most_rows = most_rows

    def trainer(self, name: str) -> Trainer:
        return Trainer(untrained(name, self.data), RATES[name], self.work / f"{name}.pt")

    def train(self, name: str, trainer: Trainer, stage: Stage, mixture: list[Example]) -> None:
        if stage.name not in trainer.finished:
            trainer.run(stage, trainable(mixture[: self.most_rows]))
            log.info("%s: %s", name, describe_scores(trainer.network, self.data, name == "multilingual"))

    def distilled(self) -> list[Example]:
        path = self.work / "teacher-labelled.jsonl"
        if not path.exists():
            student = self.trainer("english")
            self.train("english", student, PUBLIC, mixtures.english_public(self.data))
            label_with(self.build("teacher").network, student.network, self.data, path)
        return teacher_labelled(path)

    def build(self, name: str) -> Trainer:
        distilled = [] if name == "teacher" else self.distilled()
        public, taught = mixtures.MIXTURES[name]
        stages = {PUBLIC: public(self.data), TAUGHT: taught(self.data, distilled)}
        if name in mixtures.LAST_MIXTURES:
            stages[LAST] = mixtures.LAST_MIXTURES[name](self.data, distilled)
        trainer = self.trainer(name)
        for stage, mixture in stages.items():
            self.train(name, trainer, stage, mixture)
            if stage == TAUGHT and LAST.name not in trainer.steps_done:
                shutil.copy(trainer.checkpoint, self.work / f"{name}-taught.pt")
        if name == "english":
            # On development rows, the mean of its last two stages is better than the last alone.
            trainer.average_with(self.work / f"{name}-taught.pt")
        write_summary([example for mixture in stages.values() for example in mixture], self.work, FILE_NAMES[name])
        if name == "english":
            write_english_rows(self.data, distilled, self.work / "rows")
        if name == "multilingual":
            write_chinese_rows(self.data, trainer.network, self.work / "rows")
        sample = [example.text for example in stages[TAUGHT][:: 1 + len(stages[TAUGHT]) // SAMPLE_TEXTS]]
        export(name, trainer.network, self.models / "encoders" / f"{FILE_NAMES[name]}.safetensors", sample)
        write_checksums(self.models / "encoders")
        return trainer


def main() -> None:
    parser = argparse.ArgumentParser(prog="finetune", description=__doc__)
    parser.add_argument("encoders", nargs="*", choices=list(RATES), help="default: all")
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data sets")
    parser.add_argument("--work", type=Path, required=True, help="where checkpoints are kept")
    parser.add_argument("--models", type=Path, required=True, help="where the results go")
    parser.add_argument("--rows", type=int, help="train each stage on only this many rows, as a check")
    parser.add_argument("--trial", action="store_true", help="leave ten pages out, to test on")
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger(__package__).setLevel(logging.INFO)
    log.setLevel(logging.INFO)
    for folder in (options.work, options.models / "words"):
        folder.mkdir(parents=True, exist_ok=True)
    recipe = Recipe(PublicData(options.data, options.trial), options.work, options.models, options.rows)
    for name in options.encoders or RATES:
        recipe.build(name)
    write_english_odds(options.models / "words" / "english-odds.bin")


main()
