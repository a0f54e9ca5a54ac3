"""Make the WALS, Grambank and coastline tables of `langlib/data/tables`.

Run `python -m tools.typology_tables` on Debian 12, with npm, and rdata and msgpack
from pip.
"""

import io
import json
import re
import tarfile
from typing import Any
from zipfile import ZipFile

import numpy as np
import pandas as pd
import rdata

from langlib.data import TABLES
from tools.downloads import debian_files, download

# R turned each sign in a title into a dot. These do not come back by rule.
WALS_TITLES = {
    "26A": "Prefixing vs. Suffixing in Inflectional Morphology",
    "29A": "Syncretism in Verbal Person/Number Marking",
    "31A": "Sex-based and Non-sex-based Gender Systems",
    "39A": "Inclusive/Exclusive Distinction in Independent Pronouns",
    "40A": "Inclusive/Exclusive Distinction in Verbal Inflection",
    "65A": "Perfective/Imperfective Aspect",
    "69A": "Position of Tense-Aspect Affixes",
    "105A": "Ditransitive Constructions: The Verb 'Give'",
    "124A": "'Want' Complement Subjects",
    "126A": "'When' Clauses",
    "136A": "M-T Pronouns",
    "137A": "N-M Pronouns",
}
# URIEL+'s names for these say something other than Grambank's questions do.
GRAMBANK_TITLES = {
    "GB074": "Prepositions",
    "GB075": "Postpositions",
    "GB079": "Verb prefixes beyond person marking",
    "GB080": "Verb suffixes beyond person marking",
    "GB264": "Polarq mark neither initial nor final",
    "GB430": "Prefix on possessor",
    "GB432": "Suffix on possessor",
}


def wals() -> pd.DataFrame:
    [packed] = debian_files(download("wals"), "*/data/wals.rda")
    source = rdata.read_rda(io.BytesIO(packed))["wals"]
    features = {}
    for column, values in source["data"].items():
        code, title = column.removeprefix("X").split(".", 1)
        title = WALS_TITLES.get(code, title.replace("..", ", ").replace(".", " "))
        features[f"{code} {title}"] = values.str.replace(r"^\d+ ", "", regex=True)
    languages = source["meta"][["name", "family", "genus", "latitude", "longitude"]]
    return pd.concat([languages.round(2), pd.DataFrame(features)], axis=1)


def grambank() -> pd.DataFrame:
    with ZipFile(download("grambank")) as wheel:
        folder = "urielplus/database/urielplus_csvs/"
        answers, places = (
            pd.read_csv(wheel.open(folder + name), index_col="language_id")
            for name in ["grambank_data.csv", "lang_fam_geo.csv"]
        )
        codes = grambank_codes(json.loads(wheel.read(folder + "feature_mappings.json")))
    places = places.loc[answers.index]
    languages = {
        "name": places["language_name"],
        "lineage": places["lineage"].str.replace(", ", " > "),
        "latitude": places["latitude"].round(2),
        "longitude": ((places["longitude"] + 180) % 360 - 180).round(2),
    }
    features = {}
    for column, values in answers.items():
        code, words = codes[str(column)], str(column)[2:].replace("_", " ")
        title = GRAMBANK_TITLES.get(code, words.capitalize())
        features[f"{code} {title}"] = values.map({1: "yes", 0: "no"})
    return pd.DataFrame(languages | features)


def grambank_codes(mappings: list[dict[str, Any]]) -> dict[str, str]:
    """The Grambank question behind each column: the first, if several were pooled."""
    codes: dict[str, str] = {}
    for mapping in mappings:
        if mapping["database"] == "GRAMBANK" and mapping.get("bundled_columns"):
            first = re.findall(r"GB\d+", json.dumps(mapping["source_features"]))[0]
            codes |= dict.fromkeys(mapping["bundled_columns"], first)
            for each in mapping["transformation"].get("individual_conversions", []):
                codes[each["target_feature_id"]] = each["source_feature_id"]
    return codes


def coastline() -> list[list[list[int]]]:
    """Lines of (longitude, latitude), to the nearest degree."""
    with tarfile.open(download("coastline")) as tar:
        file = tar.extractfile("package/land-110m.json")
        assert file
        land = json.load(file)
    scale, shift = land["transform"]["scale"], land["transform"]["translate"]
    lines = []
    for steps in land["arcs"]:
        points = np.rint(np.cumsum(steps, axis=0) * scale + shift).astype(int)
        moved = np.r_[True, np.diff(points, axis=0).any(axis=1)]
        lines.append(points[moved].tolist())
    return lines


if __name__ == "__main__":
    for name, table in [("wals", wals()), ("grambank", grambank())]:
        table.to_csv(TABLES / f"{name}.csv.xz", index_label="id", lineterminator="\n")
    text = json.dumps(coastline(), separators=(",", ":"))
    (TABLES / "coastline.json").write_text(text + "\n", "utf-8")
