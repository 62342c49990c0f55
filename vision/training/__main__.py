"""Train the nets from a fixed seed and write them as ONNX: `python -m vision.training`."""

import argparse
import shutil
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader
from tqdm import tqdm

from vision.arrays import Array
from vision.reader import sheets
from vision.training import closeups, crops, leans, losses, masks, nets, patches, tuning
from vision.training.resuming import resumed

SAVE_EVERY = 1000
AVERAGE_EVERY = 10


@dataclass(frozen=True)
class Course:
    """One round of training."""

    net: Callable[[], nn.Module]
    batch: Callable[[int, Path], tuple[Array, Array]]
    loss: Callable[[Tensor, Tensor], dict[str, Tensor]]
    rounds: tuple[tuple[int, float], ...]  # the last step and the highest learning rate of each
    free_axes: dict[int, str]
    blend_with: int | None = None  # the result is the mean of the last step's net and this step's
    example: tuple[int, ...] = (1, 3, sheets.CROP, sheets.CROP)  # the shape of an input
    keeps: float = 0  # the share of the result that is the net it started from
    tunes: str | None = None  # the net that it starts from and replaces, if it does not start from nothing
    is_a_copy: bool = False  # it starts from that net, but is saved under its own name
    first_lesson: int = 0  # added to each step's number


COURSES = {
    "finder": Course(
        nets.FinderNet,
        patches.finder_batch,
        losses.finder_loss,
        ((36_000, 3e-3),),
        {2: "height", 3: "width"},
    ),
    "examiner": Course(
        nets.ExaminerNet,
        crops.examiner_batch,
        losses.examiner_loss,
        ((crops.HARD_FROM, 3e-3), (crops.TRICKY_FROM, 9e-4), (crops.SQUEEZED_FROM, 1.4e-3), (134_000, 4e-4)),
        {0: "crops"},
        blend_with=crops.SQUEEZED_FROM,
    ),
    "counter": Course(
        nets.CounterNet,
        closeups.counter_batch,
        losses.counter_loss,
        ((80_000, 3e-3), (110_000, 1e-3)),
        {0: "closeups"},
        example=(1, 6, sheets.CLOSEUP, sheets.CLOSEUP),
    ),
    "finder-tuning": Course(
        nets.FinderNet,
        tuning.finder_batch,
        losses.finder_loss,
        ((tuning.FINDER_SECOND_FROM, 6e-4), (12_000, 4e-4)),
        {2: "height", 3: "width"},
        tunes="finder",
    ),
    "examiner-tuning": Course(
        nets.ExaminerNet,
        tuning.examiner_batch,
        losses.examiner_loss,
        ((tuning.EXAMINER_SECOND_FROM, 3e-4), (22_000, 2e-4)),
        {0: "crops"},
        keeps=0.4,
        tunes="examiner",
    ),
    "counter-tuning": Course(
        nets.CounterNet,
        closeups.counter_batch,
        losses.counter_loss,
        ((6_000, 3e-4),),
        {0: "closeups"},
        example=(1, 6, sheets.CLOSEUP, sheets.CLOSEUP),
        tunes="counter",
        first_lesson=closeups.TUNING_FROM,
    ),
    "counter-last": Course(
        nets.CounterNet,
        closeups.counter_batch,
        losses.counter_loss,
        ((3_000, 2e-4),),
        {0: "closeups"},
        example=(1, 6, sheets.CLOSEUP, sheets.CLOSEUP),
        tunes="counter",
        first_lesson=closeups.LAST_FROM,
    ),
    "examiner-last": Course(
        nets.ExaminerNet,
        tuning.examiner_batch,
        losses.examiner_loss,
        ((2_000, 1.5e-4),),
        {0: "crops"},
        keeps=0.3,
        tunes="examiner",
        first_lesson=tuning.LAST_FROM,
    ),
    "leveller": Course(
        nets.ExaminerNet,
        leans.leveller_batch,
        losses.leveller_loss,
        ((12_000, 1e-3),),
        {0: "crops"},
        tunes="examiner",
        is_a_copy=True,
    ),
    "segmenter": Course(
        nets.SegmenterNet,
        masks.segmenter_batch,
        losses.segmenter_loss,
        ((8_000, 5e-3),),
        {},  # OpenCV runs it at any size, but 4.11 cannot load it with none
        example=(1, 6, masks.PATCH, masks.PATCH),
    ),
}


def train(name: str, steps: int, work: Path, out: Path) -> None:
    """Train one net for `steps` in all, going on from the checkpoint in `work` if there is one."""
    course, checkpoint = COURSES[name], work / f"{name}.pt"
    start = work / f"{name}-start"
    torch.manual_seed(0)
    net = resumed(course.net(), start / f"{course.tunes}.onnx") if course.tunes else course.net()
    net = net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)  # type: ignore[no-untyped-call]
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.04, betas=(0.9, 0.99), fused=True)
    parts = {"net": net, "average": average, "optimiser": optimiser}
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["done"]
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    halved = torch.cpu._is_avx512_bf16_supported()  # elsewhere bfloat16 is slower, not faster
    sums: Counter[str] = Counter()
    batches = DataLoader(  # a second process draws the next batches meanwhile
        range(done + 1, steps + 1),  # type: ignore[arg-type, var-annotated]
        batch_size=None,
        collate_fn=partial(_batch, course, start if course.tunes else work),
        num_workers=1,
        prefetch_factor=8,
    )
    for step, inputs, target in tqdm(batches, name, steps, initial=done, disable=None):
        optimiser.param_groups[0]["lr"] = _learning_rate(course, step)
        with torch.autocast("cpu", enabled=halved):
            answers = net(inputs.permute(0, 3, 1, 2))
        errors = course.loss(answers.float(), target)
        optimiser.zero_grad()
        torch.autograd.backward(list(errors.values()))
        optimiser.step()
        sums.update({key: error.item() for key, error in errors.items()})  # type: ignore[misc]
        if step % AVERAGE_EVERY == 0:
            average.update_parameters(net)
        if step % SAVE_EVERY == 0 or step == steps:
            tqdm.write(f"{name} {step}: " + "  ".join(f"{k} {v / (step - done):.4f}" for k, v in sums.items()))
            done, sums = step, Counter()
            torch.save({"done": done} | {key: part.state_dict() for key, part in parts.items()}, work / f"{name}.new")
            (work / f"{name}.new").replace(checkpoint)
            _export(average.module, course, out / f"{name if course.is_a_copy else course.tunes or name}.onnx")
            if name == "finder" and step in crops.SCOUTS.values():
                _export(average.module, course, crops.scout_file(work, step))
            if step == course.blend_with:
                shutil.copy(checkpoint, work / f"{name}-{step}.pt")
    if course.blend_with and steps == course.rounds[-1][0]:
        earlier = torch.load(work / f"{name}-{course.blend_with}.pt")["average"]
        average.load_state_dict({key: (earlier[key] + value) / 2 for key, value in average.state_dict().items()})
        _export(average.module, course, out / f"{name}.onnx")
    if course.keeps and steps == course.rounds[-1][0]:
        first = resumed(course.net(), start / f"{course.tunes}.onnx").state_dict()
        tuned = average.module.state_dict()
        average.module.load_state_dict({key: torch.lerp(tuned[key], first[key], course.keeps) for key in first})
        _export(average.module, course, out / f"{course.tunes}.onnx")


def _learning_rate(course: Course, step: int) -> float:
    """In each round it rises, holds, and falls to almost nothing."""
    first = max((last for last, _ in course.rounds if last < step), default=0)
    last, highest = next(one for one in course.rounds if one[0] >= step)
    return highest * min((step - first) / 300, 1, 0.005 + (1 - (step - first) / (last - first)) / 0.6)


def _batch(course: Course, work: Path, step: Any) -> tuple[int, Tensor, Tensor]:
    inputs, target = course.batch(course.first_lesson + step, work)
    return step, torch.from_numpy(inputs), torch.from_numpy(target)


def _export(net: nn.Module, course: Course, file: Path) -> None:
    example = torch.zeros(course.example)
    with warnings.catch_warnings(action="ignore"):  # the older exporter is the one whose graphs OpenCV 4 reads
        torch.onnx.export(
            net.eval(),
            (example,),
            file.with_suffix(".new"),
            input_names=["pictures"],
            output_names=["answers"],
            dynamic_axes={"pictures": course.free_axes, "answers": course.free_axes},
            opset_version=11,
            dynamo=False,
        )
    file.with_suffix(".new").replace(file)


def main() -> None:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    parser.add_argument("--net", choices=COURSES, help="train only this one")
    parser.add_argument("--steps", type=int, help="stop early, at this step")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where checkpoints go")
    parser.add_argument(
        "--out", type=Path, default=Path(__file__).parents[1] / "reader" / "weights", help="where ONNX files go"
    )
    parser.add_argument("--start", type=Path, help="the ONNX files that tuning starts from; by default those in --out")
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    for folder in (args.work, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    if args.net == "examiner" and not crops.scout_file(args.work, min(crops.SCOUTS.values())).exists():
        parser.error("the examiner learns from the finder's mistakes: start the finder first")
    for name in [args.net] if args.net else COURSES:
        if COURSES[name].tunes and not (args.work / f"{name}-start").exists():
            shutil.copytree(args.start or args.out, args.work / f"{name}-start")
        last = COURSES[name].rounds[-1][0]
        train(name, min(args.steps or last, last), args.work, args.out)


if __name__ == "__main__":
    main()
