# Model-written: a language model's replies to specgen's real prompts, kept word for word.
# They are found by step, question and try, so that they outlive a reworded prompt.
- step: Design
  question: What does it cost to ship 12 kg to Lima?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q9f86624b", "explanation": "Asks the service for the price
    of sending that weight to that city.", "gaps": [], "action": ["shipping_cost([city = ''Lima'', kg
    = 12], Price)", "project(Price, [cost = result], Answer)", "display_value(Answer)"], "tool": "parcel_shipping_cost"}]}'
- step: Design
  question: What is the weight of parcel P-2?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q7199f33f", "explanation": "Looks up the parcel and shows
    its weight in kg.", "gaps": [], "action": ["parcel([id = ''P-2''], Parcel)", "project(Parcel, [kg],
    Answer)", "display_value(Answer)"], "tool": "parcel_weight"}]}'
- step: Design
  question: What would it cost in all to ship every waiting parcel?
  try: 1
  reply: '{"components": [], "plans": [{"id": "qd242bd0a", "explanation": "Prices each waiting parcel
    by its city and weight, and adds up the prices.", "gaps": [], "action": ["parcels([], Parcels)", "filter(Parcels,
    [is_waiting, true], Waiting)", "call_for_each(Waiting, shipping_cost([city = col(city), kg = col(kg)]),
    Priced)", "summarize(Priced, [], [total_cost = sum(per_row(result))], Answer)", "display_value(Answer)"],
    "tool": "waiting_parcels_total_cost"}]}'
- step: Design
  question: Which parcels are waiting for Oslo? Give their ids.
  try: 1
  reply: '{"components": [], "plans": [{"id": "qa47a97d7", "explanation": "Lists the ids of the waiting
    parcels bound for the city.", "gaps": [], "action": ["parcels([], Parcels)", "filter(Parcels, [and,
    [is_waiting, true], [city, ''Oslo'']], Waiting)", "project(Waiting, [id], Answer)", "display_table(Answer)"],
    "tool": "waiting_parcels_for_city"}]}'
