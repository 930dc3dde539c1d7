import multiprocessing
import random
from hashlib import sha256

from sabacc_api.log.shared_cache import LARGEST_VALUE, SharedCache


def key(number):
    return sha256(b"%d" % number).hexdigest()


def test_what_one_worker_puts_another_gets():
    cache = SharedCache()
    worker = multiprocessing.get_context("fork").Process(target=cache.put, args=(key(1), b"one"))
    worker.start()
    worker.join()

    assert (cache.get(key(1)), cache.get(key(2))) == (b"one", None)


def test_a_value_comes_back_whole_or_not_at_all():
    cache, rng = SharedCache(size=20_000), random.Random(1)
    values = {key(number): rng.randbytes(rng.randrange(500)) for number in range(300)}
    for each in values.items():
        cache.put(*each)

    kept = {name: value for name in values if (value := cache.get(name)) is not None}

    assert 10 < len(kept) < 100
    assert kept.items() <= values.items()


def test_recent_values_do_not_overwrite_each_other():
    cache = SharedCache()
    for number in range(100):
        cache.put(key(number), bytes(LARGEST_VALUE))

    assert all(cache.get(key(number)) for number in range(100))


def test_keys_that_begin_alike_are_told_apart():
    cache = SharedCache()
    cache.put("0" * 63 + "1", b"one")

    assert cache.get("0" * 63 + "2") is None


def test_the_largest_value_fits_at_the_very_end_and_a_larger_one_is_left_out():
    cache, last = SharedCache(size=100), key(2)
    cache.put(key(1), bytes(63))  # with its header, it leaves one byte
    cache.put(last, bytes(LARGEST_VALUE))
    cache.put(last, bytes(LARGEST_VALUE + 1))

    assert cache.get(last) == bytes(LARGEST_VALUE)
