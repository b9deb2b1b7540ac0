"""The data source, on two executors that are processes of their own."""

import os
import signal
import sys
from pathlib import Path

import pyspark
import pytest
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession
from pyspark.sql.functions import spark_partition_id

import unbake.spark
from support import JAPANESE, crawl, manual, page, record, run_examples, without_blanks


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("spark")
    # A local cluster keeps its work under SPARK_HOME.
    for name in ("bin", "jars", "python"):
        (scratch / name).symlink_to(os.path.join(pyspark.__path__[0], name))
    (scratch / "RELEASE").touch()
    environment = {
        "SPARK_HOME": str(scratch),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "localhost",
        "PYSPARK_PYTHON": sys.executable,
    }
    quick_start = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(scratch)
        for name, value in environment.items():
            patch.setenv(name, value)
        settings = {
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.driver.extraJavaOptions": quick_start,
            "spark.executor.extraJavaOptions": quick_start,
        }
        builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings)
        with builder.getOrCreate() as session:
            unbake.spark.register(session)
            yield session


def lines_of(frame):
    return [without_blanks(row.asDict(recursive=True)) for row in frame.collect()]


def test_rows_are_the_lines_of_the_command_though_an_executor_is_killed(
    spark, tmp_path, command_lines
):
    long_page = record("http://example.jp/", page(JAPANESE * 1000, "cp932"))
    paths = [tmp_path / f"{number}.warc.gz" for number in range(4)]
    for number, path in enumerate(paths):
        path.write_bytes(crawl(f"host{number}.example") + long_page * (120 if number == 2 else 1))
    paths[3].write_bytes(paths[3].read_bytes()[:-50])
    killed, driver = tmp_path / "killed", spark.sparkContext._gateway.proc.pid

    def kill_own_executor_once(batches):
        for batch in batches:
            yield batch
            if batch["path"][0].as_py() == str(paths[2]) and not killed.exists():
                executor = os.getppid()
                # A Python worker's parent is a daemon, whose parent is the executor.
                with open(f"/proc/{executor}/stat") as stat:
                    executor = int(stat.read().rpartition(")")[2].split()[1])
                with open(f"/proc/{executor}/cmdline") as arguments:
                    assert "CoarseGrainedExecutorBackend" in arguments.read()
                assert executor != driver
                killed.write_text(str(executor))
                os.kill(executor, signal.SIGKILL)

    frame = spark.read.format("unbake").option("check", True).load(f"{tmp_path}/*.warc.gz")
    assert frame.dtypes == spark.createDataFrame([], unbake.spark.SCHEMA).dtypes
    rows = lines_of(frame.mapInArrow(kill_own_executor_once, frame.schema))

    with pytest.raises(ProcessLookupError):
        os.kill(int(killed.read_text()), 0)
    assert rows == [without_blanks(line) for line in command_lines("--check", *paths)]
    assert sum("error" in row for row in rows) == 5


def test_each_archive_is_a_partition_of_the_chosen_columns(spark, archive):
    archive.with_name("_SUCCESS").touch()
    archive.with_name("b.warc.gz").write_bytes(b"This is no archive.\n" * 100)
    other = archive.parent.with_name("other.warc.gz")
    other.write_bytes(crawl())
    reader = spark.read.format("unbake").schema("path string, error string")
    frame = reader.load([str(archive.parent), f"file://{other.parent}/oth*.gz"])
    rows = frame.withColumn("part", spark_partition_id()).collect()
    assert [(row.part, os.path.basename(row.path), bool(row.error)) for row in rows] == [
        *((0, "a.warc.gz", error) for error in (False, True, False, False)),
        (1, "b.warc.gz", True),
        *((2, "other.warc.gz", error) for error in (False, True, False, False)),
    ]


def test_a_mistake_is_raised_on_the_driver(spark, archive):
    with pytest.raises(PySparkException, match="no archive matches"):
        spark.read.format("unbake").load(f"{archive}*.missing").collect()
    with pytest.raises(PySparkException, match="unknown option 'txt'"):
        spark.read.format("unbake").option("txt", True).load(str(archive)).collect()


def test_the_manual(spark):
    os.mkdir("crawl")
    Path("crawl/a.warc.gz").write_bytes(crawl())
    on_spark, _ = manual()
    run_examples(on_spark, spark=spark)
