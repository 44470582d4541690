RASA_3 = """
slots:
  origin:
    type: text
    mappings:
    - {type: from_entity, entity: city, role: from}
    - {type: from_entity, entity: city, conditions: [{active_loop: trip, requested_slot: origin}]}
  stop: {type: text, mappings: [{type: from_entity, entity: city}]}
  adults: {type: float, mappings: [{type: from_entity, entity: number}]}
  children: {type: float, mappings: [{type: from_entity, entity: number, not_intent: deny}]}
  seat:
    type: categorical
    values: [first, 2, No]
    mappings:
    - {type: from_entity, entity: seat, conditions: [{active_loop: trip}]}
    - {type: from_text, conditions: [{active_loop: other}]}
  day: {type: text, mappings: [{type: from_entity, entity: day, intent: book}]}
  note: {type: text, mappings: [{type: from_text, conditions: [{active_loop: trip}]}]}
  code: {type: my.Slot, mappings: [{type: custom}, {type: from_the_future}]}
forms:
  trip:
    ignored_intents: [chat]
    required_slots: [origin, stop, adults, children, seat, day, note, code]
  other: {required_slots: [seat, adults]}
"""
RASA_2 = """
entities: [size]
slots:
  size: {type: rasa.shared.core.slots.CategoricalSlot}
forms:
  new:
    required_slots:
      size: [{type: from_text}]
      crust: [{type: from_entity, entity: crust}]
  old:
    ignored_intents: chat
    name: [{type: from_text}]
templates:
  utter_hi: [{text: Hi}]
"""
PRO = """
slots:
  payee: {type: text}
  amount: {type: float, mappings: [{type: from_llm}]}
  sure: {type: bool}
  code: {type: text, mappings: [{type: controlled}]}
flows:
  pay:
    steps:
    - collect: payee
    - collect: amount
      next:
      - if: slots.amount > 100
        then: [{collect: code, utter: utter_need_code}]
      - else: END
    - {collect: sure, ask_before_filling: true}
"""


def test_slots_and_forms(domain_of):
    domain = domain_of(RASA_3)
    assert domain.forms["other"] == ("seat", "adults")
    seat = domain.slots["seat"]
    assert (seat.type, seat.values, seat.where.line) == ("categorical", ("first", "2", "No"), 11)


def test_only_a_slot_with_an_entity_of_its_own_is_fillable_unasked(domain_of):
    domain = domain_of(RASA_3)
    assert domain.fillable_unasked("trip") == {"origin", "seat"}
    assert domain.fillable_unasked("other") == {"adults"}
    assert domain.fillable_unasked("unknown") == set()


def test_text_and_custom_mappings_take_the_whole_message(domain_of):
    domain = domain_of(RASA_3)
    assert domain.takes_whole_message("trip") == {"note", "code"}
    assert domain.takes_whole_message("other") == {"seat"}


def test_rasa_2_forms_carry_their_own_mappings(domain_of):
    domain = domain_of(RASA_2)
    assert domain.forms == {"new": ("size", "crust"), "old": ("name",)}
    assert domain.slots["size"].type == "categorical"
    assert domain.fillable_unasked("new") == {"size", "crust"}
    assert domain.takes_whole_message("new") == {"size"}
    assert domain.responses["utter_hi"][0].where.line == 14


def test_flows_collect_slots_in_their_branches_too(domain_of):
    domain = domain_of(PRO)
    assert domain.flows == {"pay": ("payee", "amount", "code", "sure")}
    assert domain.flow_steps["pay"][2].response == "utter_need_code"
    assert domain.fillable_unasked("pay") == {"payee", "amount"}
    assert domain.takes_whole_message("pay") == {"code"}
