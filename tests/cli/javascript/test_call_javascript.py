"""--call with a JavaScript function."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import jostle, write

HERE = Path(__file__).parent
ORDER = '{"id": "a1", "price": 2.5, "quantity": 3, "tags": ["new"]}'


def fuzz(call, *options, fixture=ORDER, cases=100):
    write("order.json", fixture)
    result = jostle("fuzz", "order.json", "--call", call, "--seed", 1, "--max-cases", cases, "--format", "json",
                    *options)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)


def fuzz_fault(name, *options):
    shutil.copy(HERE / "faults.js", ".")
    return fuzz(f"faults.js:{name}", "--pass", "value", "--jobs", 1, "--only", "numbers", *options)


def assert_only_zero_is_blamed(report, outcome):
    [finding] = report["findings"]
    assert (finding["outcome"], finding["input_pointer"]) == (outcome, "/quantity")
    assert json.loads(Path(finding["input"]).read_text()) == {**json.loads(ORDER), "quantity": 0}
    assert report["flaky"] == []
    return finding


@pytest.mark.parametrize("name, detail", [
    ("throws", "TypeError"), ("throwsText", "no quantity"), ("rejects", "TypeError"), ("throwsLate", "TypeError"),
    ("floatsRejection", "TypeError"), ("overflowsStack", "RangeError"), ("dies", "SIGSEGV"), ("exits", "exit 3"),
])
def test_a_crash_is_blamed_on_its_case(name, detail):
    finding = assert_only_zero_is_blamed(fuzz_fault(name), "crashed")
    assert detail in f"{finding['detail']} {finding['error_line']}"


@pytest.mark.parametrize("name", ["loops", "neverSettles"])
def test_a_hang_is_blamed_on_its_case(name):
    assert_only_zero_is_blamed(fuzz_fault(name, "--timeout", 1), "hung")


def test_what_is_printed_stays_with_its_case():
    assert_only_zero_is_blamed(fuzz_fault("prints", "--crash-on", "PANIC"), "crashed")


def test_a_finding_is_replayed():
    [finding] = fuzz_fault("throws")["findings"]
    assert jostle("replay", finding["id"]).returncode == 1
    write("faults.js", "exports.throws = (order) => ({quantity: typeof order.quantity});")
    assert jostle("replay", finding["id"]).returncode == 0


@pytest.mark.parametrize("file, source, function", [
    ("a.mjs", "export default async (text) => Object.keys(JSON.parse(text));", "default"),
    ("a b.cjs", "module.exports = {shop: {by: Object.keys, list(text) { return this.by(JSON.parse(text)); }}};",
     "shop.list"),
])
def test_probe_compares_what_is_returned(file, source, function):
    write("order.json", ORDER)
    result = jostle("probe", "order.json", "--call", f"{write(file, source)}:{function}", "--format", "json")
    assert [(found["outcome"], found["family"]) for found in json.loads(result.stdout)["findings"]] == [
        ("changed", "order")
    ]


@pytest.mark.parametrize("source, reason", [
    ("exports.sum = () => 1;", "shop.js has no function total: it exports sum"),
    ("\nexports.total = (;", r"loading shop.js threw SyntaxError: .* \(at .*shop.js:2\)"),
    ("require('./absent.js');", "Cannot find module './absent.js'"),
])
def test_a_function_that_cannot_be_loaded_is_explained(source, reason):
    result = jostle("fuzz", write("order.json", ORDER), "--call", write("shop.js", source) + ":total")
    assert result.returncode == 2
    assert re.search(reason, result.stderr), result.stderr


def test_coverage_leads_to_all_five_faults_with_any_jobs():
    shutil.copy(HERE / "rules.mjs", ".")
    one, three = (fuzz("rules.mjs:decide", "--jobs", jobs, fixture=(HERE / "rules.json").read_text(), cases=20_000)
                  for jobs in (1, 3))
    assert {re.search(r"fault[A-Z]\w+", found["detail"])[0] for found in one["findings"]} == {
        "faultTwoDeep", "faultThreeDeep", "faultNestedRule", "faultComparedNumber", "faultTwoPlaces"
    }
    assert [found["input_text"] for found in one["findings"]] == [found["input_text"] for found in three["findings"]]
    assert one["fixtures"][0]["tally"] == three["fixtures"][0]["tally"]


@pytest.mark.parametrize("call", ["shop:total", "wrapper.js:total"])
def test_a_package_is_covered_but_not_what_it_depends_on(call):
    write("node_modules/helper/index.js", "module.exports = (order) => {\n" + "  order?.id;\n" * 500 + "};")
    write("node_modules/shop/limits.js", "exports.BULK = 7340;")
    write("node_modules/shop/index.js", """
        const {BULK} = require('./limits');
        exports.total = (order) => {
          require('helper')(order);
          return order?.quantity === BULK ? order.discount.rate : typeof order;
        };""")
    write("wrapper.js", "const shop = require('shop');\nexports.total = (order) => shop.total(order);")
    report = fuzz(call, "--pass", "value", "--jobs", 1, cases=3000)
    assert [found["changes"][0]["after"] for found in report["findings"]] == ["7340"]
    assert 2 <= report["fixtures"][0]["lines"]["reached"] <= 4


def test_a_function_that_compiles_code_gets_a_fresh_process_now_and_then():
    write("shop.js", """
        let calls = 0;
        exports.total = (order) => {
          if (++calls > 900) throw new TypeError('out of memory');
          for (let i = 0; i < 20; i += 1) new Function(`return ${calls}.${i}`)();
          return typeof order;
        };""")
    report = fuzz("shop.js:total", "--pass", "value", "--jobs", 1, cases=1500)
    assert report["fixtures"][0]["tally"]["accepted"] > 900
    assert report["findings"] == report["flaky"] == []


def test_constants_are_read_from_the_source():
    subprocess.run(["node", HERE / "constants.test.js"], check=True)
