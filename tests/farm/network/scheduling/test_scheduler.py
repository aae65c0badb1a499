"""The scheduler on a fake clock. A trial here is a number, and its result is that number's negative."""

import heapq
import itertools
import random
from collections import Counter, defaultdict

import pytest

from farm.network.scheduling.instructions import Differ, Finish, GiveUp, Outvote, Recall, Send, SetAside, Take
from farm.network.scheduling.scheduler import Scheduler
from farm.network.scheduling.trust import ASIDE_SECONDS, MAX_TRIES, UNHEARD_SECONDS

JOB = 0


def answer(scheduler, send, seconds=0.01):
    scheduler.done(send.host, send.ticket, [-trial for trial in send.trials], seconds)


def pass_the_reference(scheduler):
    """Each host plays it twice. Asking for the second by `instructions` would cut the batch's chunks too."""
    for send in scheduler.instructions():
        answer(scheduler, send)
    for send in only(Send, scheduler._out):
        scheduler._out.remove(send)
        answer(scheduler, send)


def started(hosts, count, workers=1, **settings):
    """Return a scheduler whose hosts have all just passed the reference trial."""
    scheduler = Scheduler(60, **settings)
    scheduler.submitted("batch", JOB, range(count))
    for host in hosts:
        scheduler.joined(host, workers, JOB)
    pass_the_reference(scheduler)
    return scheduler


def play_out(scheduler, fails=lambda host, trial: False, odd=lambda host, trial: 0):
    log = []
    while instructions := scheduler.instructions():
        log += instructions
        for send in only(Send, instructions):
            failing = [place for place, trial in enumerate(send.trials) if fails(send.host, trial)]
            if failing:
                scheduler.failed(send.host, send.ticket, failing[0], "Traceback")
            else:
                answer(scheduler, send._replace(trials=[each + odd(send.host, each) for each in send.trials]))
    return log


def only(kind, instructions):
    return [each for each in instructions if type(each) is kind]


def test_chunks_are_equal_until_the_last_rounds():
    sizes = [len(send.trials) for send in only(Send, play_out(started("a", 640, workers=4)))]
    assert sizes[:56] == [10] * 56
    assert sizes == sorted(sizes, reverse=True)
    assert (sum(sizes), sizes[-1]) == (640, 1)


def test_the_chunk_size_can_be_fixed():
    sends = only(Send, play_out(started("a", 250, chunk_size=100)))
    assert [len(send.trials) for send in sends] == [100, 100, 50]


def test_each_worker_has_a_chunk_in_hand_and_one_in_waiting():
    assert Counter(send.host for send in started("ab", 640, workers=2).instructions()) == {"a": 4, "b": 4}


def test_batches_take_turns():
    scheduler = started("a", 100, workers=2)
    scheduler.submitted("other", JOB, range(100, 200))
    assert [send.trials[0] >= 100 for send in scheduler.instructions()] == [False, True, False, True]


def test_a_withdrawn_batch_is_recalled():
    scheduler = started("a", 100)
    sends = scheduler.instructions()
    scheduler.withdrawn("batch")
    answer(scheduler, sends[0])
    assert scheduler.instructions() == [Recall("a", send.ticket) for send in sends]


def test_an_overdue_chunk_is_copied_and_the_loser_recalled():
    scheduler = started("ab", 1)
    [first] = scheduler.instructions()
    scheduler.ticked(1)
    [copy] = scheduler.instructions()
    answer(scheduler, copy)
    answer(scheduler, first)
    assert scheduler.instructions() == [
        Recall(first.host, first.ticket),
        Take("batch", copy.host, [0], [0], 0.01),
        Finish("batch"),
    ]


def test_a_failing_trial_moves_on_with_longer_deadlines_and_then_stops_the_batch():
    log = play_out(started("abcd", 200), fails=lambda host, trial: trial == 51)
    tries = [send for send in only(Send, log) if 51 in send.trials]
    assert len({send.host for send in tries}) == len(tries) == MAX_TRIES
    assert [send.trial_seconds for send in tries] == [60, 180, 540]
    assert only(GiveUp, log) == [GiveUp("batch", 51, tries[-1].host, "Traceback")]


def test_lost_hosts_use_up_no_tries():
    scheduler = started("a", 5)
    for _ in range(10 * MAX_TRIES):
        assert scheduler.instructions()
        scheduler.left("a")
        scheduler.joined("a", 1, JOB)
        pass_the_reference(scheduler)
    assert play_out(scheduler)[-1] == Finish("batch")


def test_a_host_that_fails_what_others_pass_is_set_aside_for_a_while():
    scheduler = started("ab", 200)
    log = play_out(scheduler, fails=lambda host, trial: host == "b")
    assert [each.host for each in only(SetAside, log)] == ["b"]
    assert log[-1] == Finish("batch")
    scheduler.ticked(1e9)
    assert scheduler.workers(JOB) == 1
    for _ in range(int(ASIDE_SECONDS)):
        scheduler.ticked(1)
    assert scheduler.workers(JOB) == 2


def test_many_broken_hosts_cannot_stop_a_run_while_a_sound_one_is_loading():
    scheduler = Scheduler(60)
    scheduler.submitted("batch", JOB, range(20))
    scheduler.joined("sound", 1, JOB)
    [slow] = scheduler.instructions()
    for host in "abcde":
        scheduler.joined(host, 1, JOB)
    assert len(only(SetAside, play_out(scheduler, fails=lambda host, trial: True))) == 5
    answer(scheduler, slow)
    assert play_out(scheduler)[-1] == Finish("batch")


def test_a_few_trials_are_played_twice_and_never_on_one_host():
    log = play_out(started("abc", 5000))
    hosts = defaultdict(list)
    for send in only(Send, log):
        for trial in send.trials:
            hosts[trial].append(send.host)
    twice = [each for each in hosts.values() if len(each) > 1]
    assert len(twice) == 50 and all(len(set(each)) == len(each) for each in twice)
    assert not only(Differ, log)


def test_a_trial_that_differs_from_itself_blames_no_host():
    clock = itertools.count()
    log = play_out(started("ab", 1000), odd=lambda host, trial: next(clock))
    [verdict] = only(Differ, log)
    assert verdict.host == verdict.other and not only(SetAside, log)


def test_the_vote_waits_a_while_for_hosts_that_could_overturn_it():
    scheduler = Scheduler(60)
    scheduler.expecting(3)
    scheduler.submitted("batch", JOB, range(9))
    scheduler.joined("a", 1, JOB)
    assert not only(Take, play_out(scheduler))
    for _ in range(int(UNHEARD_SECONDS)):
        scheduler.ticked(1)
    assert play_out(scheduler)[-1] == Finish("batch")


def test_what_an_outvoted_host_played_of_a_batch_is_played_again():
    scheduler = started("a", 100)
    for send in scheduler.instructions():
        answer(scheduler, send)
    assert only(Take, scheduler.instructions())
    for host in "bc":
        scheduler.joined(host, 1, JOB)
    log = play_out(scheduler, odd=lambda host, trial: host != "a")
    assert only(Outvote, log) == [Outvote(JOB, {"a"})]
    assert sorted(index for take in only(Take, log) for index in take.indices) == list(range(100))
    assert {take.host for take in only(Take, log)} == {"b", "c"} and only(SetAside, log)[-1].host == "a"


class World:
    """Hosts that play chunks in simulated time, and suffer whatever the seed has in store."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scheduler = Scheduler(60, self.random.choice([None, None, 1, 7]))
        self.poison = None
        self.now, self.agenda, self.order = 0.0, [], itertools.count()
        self.hosts = {f"h{number}": self.random.randint(1, 3) for number in range(self.random.randint(1, 5))}
        self.present, self.frozen, self.slowness = set(), set(), Counter()
        self.stumbled = set()
        self.batches, self.taken, self.ended = {}, Counter(), {}
        self.plan()

    def plan(self):
        for name in self.hosts:
            self.at(self.random.uniform(0, 2), self.join, name)
        for key in range(self.random.randint(1, 3)):
            self.batches[key] = range(1000 * key, 1000 * key + self.random.randint(1, 60))
            self.at(self.random.uniform(0, 3), self.scheduler.submitted, key, key % 2, self.batches[key])
        faults = [self.leave, self.join, self.restart, self.frozen.add, self.slow_down, self.set_clock]
        for _ in range(self.random.randint(0, 15)):
            self.at(self.random.uniform(0, 5), self.random.choice(faults), self.random.choice([*self.hosts]))
        self.hosts["newcomer"] = 1
        self.at(self.random.uniform(0, 8), self.join, "newcomer")
        self.at(8, lambda: [self.restart(name) for name in sorted(self.frozen)])  # silence is noticed at last

    def at(self, delay, action, *arguments):
        heapq.heappush(self.agenda, (self.now + delay, next(self.order), action, arguments))

    def join(self, name):
        self.present.add(name)
        for job in (0, 1):
            self.scheduler.joined(name, self.hosts[name], job)

    def leave(self, name):
        self.present.discard(name)
        self.scheduler.left(name)

    def restart(self, name):
        self.leave(name)
        self.frozen.discard(name)
        self.join(name)

    def slow_down(self, name):
        self.slowness[name] = 9

    def set_clock(self, name):
        self.scheduler.ticked(self.random.choice([-1e6, 1e6]))

    def reply(self, send):
        if send.host in self.frozen:
            return
        position = self.random.randrange(len(send.trials))
        if self.poison in send.trials:
            self.scheduler.failed(send.host, send.ticket, send.trials.index(self.poison), "poison")
        elif self.random.random() < 0.03 and send.trials[position] not in self.stumbled:
            self.stumbled.add(send.trials[position])
            self.scheduler.failed(send.host, send.ticket, position, "bad luck")
        else:
            played = send.trials[: position + 1] if self.random.random() < 0.1 else send.trials
            answer(self.scheduler, send._replace(trials=played), 0.02 * len(played))

    def obey(self, instruction):
        match instruction:
            case Send(host, _, _, trials, _):
                assert host in self.present
                for _ in range(self.random.choice([1, 1, 1, 2])):  # recalled or not, it answers, even twice
                    delay = self.random.uniform(0.01, 0.1) * len(trials) * (1 + self.slowness[host])
                    self.at(delay, self.reply, instruction)
            case Take(key, _, indices, results, _):
                assert key not in self.ended
                assert list(results) == [-self.batches[key][index] for index in indices]
                self.taken.update(self.batches[key][index] for index in indices)
            case Finish(key) | GiveUp(key, _, _, _):
                assert key not in self.ended
                self.ended[key] = instruction

    def run(self):
        self.at(0, self.tick)
        while len(self.ended) < len(self.batches):
            self.now, _, action, arguments = heapq.heappop(self.agenda)
            assert self.now < 2 * ASIDE_SECONDS, "the run is stuck"
            action(*arguments)
            for instruction in self.scheduler.instructions():
                self.obey(instruction)
        return self

    def tick(self):
        self.scheduler.ticked(0.2)
        self.at(0.2, self.tick)


@pytest.mark.parametrize("first_seed", range(0, 3000, 1000))
def test_each_result_is_taken_exactly_once_under_random_faults(first_seed):
    for seed in range(first_seed, first_seed + 1000):
        world = World(seed).run()
        assert world.taken == Counter(itertools.chain(*world.batches.values())), seed
        assert all(type(ending) is Finish for ending in world.ended.values()), seed


def test_a_poisoned_trial_stops_its_own_batch_alone_under_random_faults():
    for seed in range(1000):
        world = World(seed)
        world.poison = world.random.choice([0, world.random.choice(world.batches[0])])
        ending, *others = (world.run().ended[key] for key in world.batches)
        assert (type(ending), ending.trial) == (GiveUp, world.poison), seed
        assert all(type(other) is Finish for other in others), seed
        assert set(world.taken.values()) <= {1}, seed
