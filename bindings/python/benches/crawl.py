"""Measures what a crawl costs on Spark, in the CPU time of the JVM and its Python workers.

    python benches/speed.py FOLDER --archive pages.warc.gz
    python benches/crawl.py pages.warc.gz

The archive is repeated to make a file for each of two cores. Every column is read and none is kept.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

import psutil
from pyspark.sql import SparkSession

import unbake.spark

FILE_SIZE = 100_000_000
CRAWL_SIZE = 100_000 * 1e9


def cpu_seconds() -> float:
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("archive", type=Path)
    archive = parser.parse_args().archive.read_bytes()
    content = archive * max(1, FILE_SIZE // len(archive))

    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", False)
    with tempfile.TemporaryDirectory() as folder, builder.getOrCreate() as spark:
        unbake.spark.register(spark)
        for name in ("a", "b"):
            Path(folder, name).write_bytes(content)

        def seconds_to_read(*, text: bool) -> float:
            pages = spark.read.format("unbake").option("text", text).load(folder)
            start = cpu_seconds()
            pages.write.format("noop").mode("overwrite").save()
            return cpu_seconds() - start

        seconds_to_read(text=False)  # The workers start, and the JVM compiles.
        for job, text in [("pages", False), ("visible text", True)]:
            rate = 2 * len(content) / seconds_to_read(text=text)
            print(
                f"{job}: {rate / 1e6:.0f} MB of archive a core-second; "
                f"100,000 archives of 1 GB take {CRAWL_SIZE / rate / 3600:.0f} core-hours"
            )


if __name__ == "__main__":
    main()
