"""The students of benchmarks/load.py, each of whom sits the test once over a connection of their own.

They share the server's cores, which real ones do not, so they speak only as much HTTP as they need.
"""

import asyncio
import gzip
import json
import re
import time
from collections import defaultdict
from random import Random
from typing import NamedTuple

ARRIVALS_A_SECOND = 100
READING_SECONDS = 20
"""Before the first answer. After it, students work many times faster than real ones."""
PATIENCE_SECONDS = 120


class Plan(NamedTuple):
    port: int
    url: str
    cookies: list[str]
    files: list[str]
    seconds: float


class Hall:
    def __init__(self, plan):
        self.plan = plan
        self.students = [Student(self, n, each) for n, each in enumerate(plan.cookies)]
        self.timings, self.errors, self.moments = defaultdict(list), [], {}
        self.bell = asyncio.Barrier(len(self.students))

    async def sit(self):
        self.moments["first arrival"] = time.time()
        await asyncio.gather(*(student.sit() for student in self.students))
        self.moments["last result"] = time.time()


class Student:
    def __init__(self, hall, number, cookie):
        self.hall, self.plan, self.number, self.cookie = hall, hall.plan, number, f"bayesdrill={cookie}"
        self.chance, self.typed, self.score, self.token = Random(number), {}, None, ""

    async def sit(self):
        await self.until(self.number / ARRIVALS_A_SECOND)
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.plan.port)
        worked = await self.managed(self.start_test) and await self.managed(self.work)
        await self.hall.bell.wait()
        self.hall.moments.setdefault("bell", time.time())
        if worked:
            await self.managed(self.finish)
        self.writer.close()

    async def until(self, seconds):
        await asyncio.sleep(max(0.002, self.hall.moments["first arrival"] + seconds - time.time()))

    async def managed(self, step):
        try:
            await step()
        except (OSError, EOFError, RuntimeError) as error:
            self.hall.errors.append(repr(error))
            return False
        return True

    async def send(self, name, url, body=None, expected=200):
        """Nothing is ever sent twice, so any failure counts."""
        if self.reader.at_eof():  # The server closes a connection that has been idle.
            self.writer.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.plan.port)
        lines = [f"{'GET' if body is None else 'POST'} {url} HTTP/1.1", "Host: 127.0.0.1"]
        lines += ["Accept-Encoding: gzip", f"Cookie: {self.cookie}"]
        if body is not None:
            lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
            lines += ["Accept: application/json", f"X-CSRFToken: {self.token}"]
        began = time.time()
        self.writer.write("\r\n".join([*lines, "", body or ""]).encode())
        async with asyncio.timeout(PATIENCE_SECONDS):
            status, *fields = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = dict(field.split(": ", 1) for field in fields)
            content = await self.reader.readexactly(int(headers["content-length"]))
        if int(status.split()[1]) != expected:
            raise RuntimeError(f"{name}: {status}")
        self.hall.timings[name].append(time.time() - began)
        self.cookie = headers.get("set-cookie", self.cookie).partition(";")[0]
        return headers, content

    async def find(self, pattern, name, url):
        _, content = await self.send(name, url)
        return re.search(pattern, gzip.decompress(content))[1].decode()

    async def start_test(self):
        self.token = await self.find(rb'name="csrf_token" value="(.*?)"', "overview", self.plan.url)
        self.url = (await self.send("start", f"{self.plan.url}/start", "", 303))[0]["location"]
        self.state = await self.find(rb'data-state="([^"]*)"', "exam", self.url)
        for file in self.plan.files:
            await self.send("file", file)
        self.hall.moments["last start"] = time.time()
        await self.save("save", changes=[self.change(1, "view", "")])

    async def work(self):
        """Types an answer and then saves it, as the exam screen reports it. Some are changed or left out."""
        asked = json.loads(self.state.replace("&#34;", '"'))["responses"]
        questions = [each for each in asked if self.chance.random() < 0.9]
        questions += self.chance.sample(questions, min(2, len(questions)))
        begins = time.time() - self.hall.moments["first arrival"] + min(READING_SECONDS, self.plan.seconds)
        moments = iter(sorted(self.chance.uniform(begins, self.plan.seconds) for _ in 2 * questions))
        for question in questions:
            number, typed = question["number"], self.guess(question["type"])
            for action in ("view", "answer"):
                await self.until(next(moments))
                await self.save("save", changes=[self.change(number, action, typed)], seconds={number: 5})
            self.typed[number] = typed

    async def finish(self):
        began = time.time()
        await self.save("submit", end="submit")
        self.score = await self.find(rb'id="score">(.*?)<', "result", self.url)
        self.hall.timings["both"].append(time.time() - began)

    def change(self, number, action, typed):
        return {"number": number, "action": action, "typed": typed, "stamp": int(time.time() * 1000)}

    def guess(self, kind):
        if kind == "nat":
            return self.chance.choice(["0.75", "0.74", "0.36", f"{self.chance.random():.2f}"])
        return ";".join(sorted(self.chance.sample("ABCD", 1 if kind == "mcq" else self.chance.randint(1, 3))))

    async def save(self, name, **sent):
        await self.send(name, f"{self.url}/save", json.dumps(sent))
