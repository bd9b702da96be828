import json
import random
import zipfile
from pathlib import Path

import pytest

from compat_shims._tools.compare import stored_form
from compat_shims._tools.compare.recordings import Trouble

FORMAT_1 = Path(__file__).with_name("data") / "format_1.npz"


def changed(path, change=lambda index: None, values=None):
    with zipfile.ZipFile(FORMAT_1) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        index = json.loads(old.read("recording.json"))
        change(index)
        new.writestr("recording.json", json.dumps(index))
        new.writestr("values.npy", values or old.read("values.npy"))
    return str(path)


def first(index):
    return index["events"][0]["quantities"][0]


def test_a_recording_of_format_1_opens():
    recording = stored_form.load(str(FORMAT_1))
    assert (recording.steps_taken(), recording.versions["keras"], len(recording.draws)) == (3, "2.2.4", 3)
    kernel = recording.events[0].having("start")[0]
    assert (kernel.name, kernel.shape, kernel.values) == ("lstm_1/kernel", (2, 16), recording.draws[0].values)


def test_saving_loses_nothing(tmp_path):
    recording = stored_form.load(str(FORMAT_1))
    stored_form.save(recording, str(tmp_path / "again.npz"))
    assert vars(stored_form.load(str(tmp_path / "again.npz"))) == vars(recording)
    assert [each.name for each in tmp_path.iterdir()] == ["again.npz"]


def test_a_file_that_is_cut_off_or_damaged_is_refused_or_reads_the_same(tmp_path):
    data, path, stream = FORMAT_1.read_bytes(), tmp_path / "bad.npz", random.Random(0)
    whole = vars(stored_form.load(str(FORMAT_1)))
    damaged = [data[:size] for size in range(0, len(data), 97)]
    for place in [*stream.sample(range(len(data)), 100), *range(len(data) - 140, len(data))]:
        damaged.append(data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :])
    for each in damaged:
        path.write_bytes(each)
        try:
            assert vars(stored_form.load(str(path))) == whole
        except Trouble as error:
            assert "bad.npz" in str(error)


@pytest.mark.parametrize(
    "change",
    [
        lambda index: index.clear(),
        lambda index: index.update(steps=-1),
        lambda index: index.update(ending="failed"),
        lambda index: index.update(events="many"),
        lambda index: index["events"].pop(),
        lambda index: first(index).update(shape=[10**30]),
        lambda index: first(index).update(shape=[3]),
        lambda index: first(index).update(values=[0, 32]),
        lambda index: first(index).update(role="other"),
        lambda index: first(index).update(draw=99),
    ],
)
def test_an_index_that_cannot_be_is_refused(tmp_path, change):
    with pytest.raises(Trouble, match="cannot read the recording"):
        stored_form.load(changed(tmp_path / "bad.npz", change))


def test_a_later_format_says_what_it_needs(tmp_path):
    with pytest.raises(Trouble, match="format 2, which needs a later"):
        stored_form.load(changed(tmp_path / "later.npz", lambda index: index.update(format=2)))


def test_an_array_of_objects_is_never_unpickled(tmp_path):
    header = b"{'descr': '|O', 'fortran_order': False, 'shape': (1,), }\n"
    with pytest.raises(Trouble, match="not one row of float64"):
        stored_form.load(changed(tmp_path / "bad.npz", values=b"\x93NUMPY\x01\x00%c\x00" % len(header) + header))


def test_a_member_past_the_limit_is_not_unpacked(tmp_path, monkeypatch):
    monkeypatch.setitem(stored_form._LARGEST, "values.npy", 100)
    with pytest.raises(Trouble, match="larger than 100 bytes"):
        stored_form.load(str(FORMAT_1))
