from pathlib import Path

import yaml
from hypothesis import given
from hypothesis import strategies as st

from nlg_server.config.located_yaml import parse_yaml
from nlg_server.service.yaml_text import block

texts = st.text(max_size=12) | st.sampled_from(["No", "12:30", "null", "{a}", "a: b #c", "1e3"])
scalars = texts | st.booleans() | st.none() | st.integers(-99, 99)
contents = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3)
)


@given(contents)
def test_both_versions_of_yaml_read_it_back(content):
    text = "\n".join(block({"top": content}))
    assert yaml.safe_load(text) == parse_yaml(text, Path("f.yml")).data() == {"top": content}
