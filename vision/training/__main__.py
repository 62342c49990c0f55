"""Train the nets from a fixed seed and write them as ONNX: `python -m vision.training`."""

import argparse
import copy
import os
import shutil
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import onnx
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader
from tqdm import tqdm

from vision.arrays import Array
from vision.reader import tensors
from vision.training import closeups, crops, masks, nets, patches, portraits, replay, tuning

SAVE_EVERY = 1000
AVERAGE_EVERY = 10
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class Net:
    """One of the nets that are shipped."""

    name: str  # of its ONNX file
    module: Callable[[], nn.Module]
    loss: Callable[[Tensor, Tensor], dict[str, Tensor]]
    free_axes: dict[int, str]
    example: tuple[int, ...] = (1, 3, tensors.CROP, tensors.CROP)  # the shape of an input


FINDER = Net("finder", nets.FinderNet, nets.finder_loss, {2: "height", 3: "width"})
EXAMINER = Net("examiner", nets.ExaminerNet, nets.examiner_loss, {0: "crops"})
COUNTER = Net("counter", nets.CounterNet, nets.counter_loss, {0: "closeups"}, (1, 6, tensors.CLOSEUP, tensors.CLOSEUP))
VERIFIER = Net(
    "verifier", nets.VerifierNet, nets.verifier_loss, {0: "portraits"}, (1, 6, tensors.PORTRAIT, tensors.PORTRAIT)
)
# OpenCV runs it at any size, but 4.11 cannot load it with none.
SEGMENTER = Net("segmenter", nets.SegmenterNet, nets.segmenter_loss, {}, (1, 6, masks.PATCH, masks.PATCH))


@dataclass(frozen=True)
class Course:
    """One course of training, which makes or replaces its net's file."""

    net: Net
    batch: Callable[[int, Path], tuple[Array, Array]]
    rounds: dict[int, float]  # the highest learning rate of each, by its last step
    tunes: Net | None = None  # what it starts from, if not from nothing
    keeps: float = 0  # the share of the result that is the net it started from
    blend_with: int | None = None  # the result is the mean of the last step's net and this step's
    first_lesson: int = 0  # added to each step's number
    showing: replay.Showing | None = None  # if its lessons are replayed; they share no scenes, so every core can draw


COURSES = {
    "finder": Course(FINDER, patches.finder_batch, {36_000: 3e-3}),
    "examiner": Course(
        EXAMINER,
        crops.examiner_batch,
        {crops.HARD_FROM: 3e-3, crops.TRICKY_FROM: 9e-4, crops.SQUEEZED_FROM: 1.4e-3, 134_000: 4e-4},
        blend_with=crops.SQUEEZED_FROM,
    ),
    "counter": Course(COUNTER, closeups.counter_batch, {80_000: 3e-3, 110_000: 1e-3}),
    "finder-tuning": Course(FINDER, tuning.finder_batch, {tuning.FINDER_SECOND_FROM: 6e-4, 12_000: 4e-4}, tunes=FINDER),
    "examiner-tuning": Course(
        EXAMINER, tuning.examiner_batch, {tuning.EXAMINER_SECOND_FROM: 3e-4, 22_000: 2e-4}, tunes=EXAMINER, keeps=0.4
    ),
    "counter-tuning": Course(
        COUNTER, closeups.counter_batch, {6_000: 3e-4}, tunes=COUNTER, first_lesson=closeups.TUNING_FROM
    ),
    "counter-last": Course(
        COUNTER, closeups.counter_batch, {14_000: 3e-4}, tunes=COUNTER, first_lesson=closeups.LAST_FROM
    ),
    "examiner-last": Course(
        EXAMINER, tuning.examiner_batch, {2_000: 1.5e-4}, tunes=EXAMINER, keeps=0.3, first_lesson=tuning.LAST_FROM
    ),
    "verifier": Course(VERIFIER, portraits.verifier_batch, {134_000: 3e-3}, showing=replay.of_portraits),
    "segmenter": Course(SEGMENTER, masks.segmenter_batch, {70_000: 5e-3}, showing=replay.of_masks),
    "segmenter-wide": Course(
        SEGMENTER,
        partial(masks.segmenter_batch, side=masks.WIDE_PATCH),
        {1_400: 1e-4},
        tunes=SEGMENTER,
        first_lesson=100_000,
    ),
}


def train(name: str, steps: int, work: Path, out: Path) -> None:
    """Train one net for `steps` in all, going on from the checkpoint in `work` if there is one."""
    course, checkpoint = COURSES[name], work / f"{name}.pt"
    start = work / f"{name}-start"
    result = out / f"{course.net.name}.onnx"
    torch.manual_seed(0)
    net = _first_net(course, start).to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)  # type: ignore[no-untyped-call]
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.04, betas=(0.9, 0.99), fused=True)
    parts = {"net": net, "average": average, "optimiser": optimiser}
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, DEVICE)
        done = saved["done"]
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    has_bfloat16 = DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported()  # elsewhere it is slower, not faster
    sums: Counter[str] = Counter()
    batches = _batches(course, range(done + 1, steps + 1), start if course.tunes else work)
    for step, inputs, target in tqdm(batches, name, steps, initial=done, disable=None):
        optimiser.param_groups[0]["lr"] = _learning_rate(course, step)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=has_bfloat16):
            answers = net(inputs.float().permute(0, 3, 1, 2))
        errors = course.net.loss(answers.float(), target.float())
        optimiser.zero_grad()
        torch.autograd.backward(list(errors.values()))
        optimiser.step()
        sums.update({key: error.detach() for key, error in errors.items()})  # type: ignore[misc]
        if step % AVERAGE_EVERY == 0:
            average.update_parameters(net)
        if step % SAVE_EVERY == 0 or step == steps:
            tqdm.write(f"{name} {step}: " + "  ".join(f"{k} {v / (step - done):.4f}" for k, v in sums.items()))
            done, sums = step, Counter()
            torch.save({"done": done} | {key: part.state_dict() for key, part in parts.items()}, work / f"{name}.new")
            (work / f"{name}.new").replace(checkpoint)
            _export(average.module, course.net, result)
            if name == "finder" and step in crops.SCOUTS.values():
                _export(average.module, course.net, crops.scout_file(work, step))
            if step == course.blend_with:
                shutil.copy(checkpoint, work / f"{name}-{step}.pt")
    if course.blend_with and steps == max(course.rounds):
        earlier = torch.load(work / f"{name}-{course.blend_with}.pt", DEVICE)["average"]
        average.load_state_dict({key: (earlier[key] + value) / 2 for key, value in average.state_dict().items()})
        _export(average.module, course.net, result)
    if course.keeps and steps == max(course.rounds):
        first = _first_net(course, start).to(DEVICE).state_dict()
        tuned = average.module.state_dict()
        average.module.load_state_dict({key: torch.lerp(tuned[key], first[key], course.keeps) for key in first})
        _export(average.module, course.net, result)


def _first_net(course: Course, start: Path) -> nn.Module:
    net = course.net.module()
    return nets.resumed(net, start / f"{course.tunes.name}.onnx") if course.tunes else net


def _learning_rate(course: Course, step: int) -> float:
    """In each round it rises, holds, and falls to almost nothing."""
    first = max((last for last in course.rounds if last < step), default=0)
    last = min(last for last in course.rounds if last >= step)
    return course.rounds[last] * min((step - first) / 300, 1, 0.005 + (1 - (step - first) / (last - first)) / 0.6)


def _batches(course: Course, steps: range, work: Path) -> Iterator[replay.Batch]:
    """Other processes draw the next ones meanwhile."""
    loader = DataLoader(
        replay.drawings_for(steps) if course.showing and steps else steps,  # type: ignore[arg-type, var-annotated]
        batch_size=None,
        collate_fn=partial(_batch, course, work),
        num_workers=max(1, (os.cpu_count() or 1) - 1) if course.showing else 1,
        prefetch_factor=8,
        pin_memory=DEVICE == "cuda",
    )
    batches = ((step, *(part.to(DEVICE, non_blocking=True) for part in parts)) for step, *parts in loader)
    return replay.replayed(batches, steps, course.showing) if course.showing else batches


def _batch(course: Course, work: Path, step: Any) -> tuple[int, Tensor, Tensor]:
    inputs, target = course.batch(course.first_lesson + step, work)
    return step, torch.from_numpy(inputs), torch.from_numpy(target)


def _export(module: nn.Module, net: Net, file: Path) -> None:
    example = torch.zeros(net.example)
    with warnings.catch_warnings(action="ignore"):  # the older exporter is the one whose graphs OpenCV 4 reads
        torch.onnx.export(
            copy.deepcopy(module).cpu().eval(),
            (example,),
            file.with_suffix(".new"),
            input_names=["pictures"],
            output_names=["answers"],
            dynamic_axes={"pictures": net.free_axes, "answers": net.free_axes},
            opset_version=11,
            dynamo=False,
        )
    onnx.save(nets.halved(onnx.load(file.with_suffix(".new"))), file.with_suffix(".new"))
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
    torch.backends.cudnn.benchmark = True
    for folder in (args.work, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    if args.net == "examiner" and not crops.scout_file(args.work, min(crops.SCOUTS.values())).exists():
        parser.error("the examiner learns from the finder's mistakes: start the finder first")
    for name in [args.net] if args.net else COURSES:
        if COURSES[name].tunes and not (args.work / f"{name}-start").exists():
            shutil.copytree(args.start or args.out, args.work / f"{name}-start")
        last = max(COURSES[name].rounds)
        train(name, min(args.steps or last, last), args.work, args.out)


if __name__ == "__main__":
    main()
