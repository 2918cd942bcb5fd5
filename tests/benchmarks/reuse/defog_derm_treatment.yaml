# Model-written: a language model's replies to specgen's own prompts, without their prose, which may
# repeat a question. Each is kept by arm, step, the id of its seed or question, and try.
alone Design q39064fa3 1:
  tokens: [7239, 801]
  reply:
    components:
    - kind: controller
      name: treatment_duration
      definition: 'The days that a treatment lasted: its end date minus its start date. It is missing
        for an ongoing treatment, so averages and rankings cover completed ones only.'
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: start_dt, type: date}
        - {name: end_dt, type: date}
      output:
        name: durations
        type: table
        extends: true
        columns:
        - {name: duration_days, type: integer}
      clause: treatment_duration(Treatments, Durations) :- derive(Treatments, [duration_days = end_dt
        - start_dt], Durations).
      words: [treatment duration, treatment length]
      unit: days
    - kind: controller
      name: treatment_people
      definition: Each treatment with the names of its patient and of its doctor.
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: patient_id, type: integer}
        - {name: doc_id, type: integer}
      output:
        name: named
        type: table
        extends: true
        columns:
        - {name: patient_first_name, type: text}
        - {name: patient_last_name, type: text}
        - {name: doctor_first_name, type: text}
        - {name: doctor_last_name, type: text}
      clause: treatment_people(Treatments, Named) :- get_patients(Patients), project(Patients, [patient_id,
        patient_first_name = first_name, patient_last_name = last_name], PatientNames), get_doctors(Doctors),
        project(Doctors, [doc_id, doctor_first_name = first_name, doctor_last_name = last_name], DoctorNames),
        left_join(Treatments, PatientNames, [patient_id], WithPatients), left_join(WithPatients, DoctorNames,
        [doc_id], Named).
    plans:
    - id: q39064fa3
      gaps: []
      action:
      - get_treatments(Treatments)
      - treatment_duration(Treatments, Durations)
      - get_doctors(Doctors)
      - join(Durations, Doctors, [doc_id], Joined)
      - summarize(Joined, [specialty], [avg_duration_days = avg(duration_days)], Answer)
      - display_bar(Answer, specialty, avg_duration_days)
      tool: specialty_treatment_duration
    - id: q5d5aaac6
      gaps: []
      action:
      - query_data(treatments, [\=, end_dt, null], [], Completed)
      - treatment_duration(Completed, Durations)
      - treatment_people(Durations, Named)
      - top(Named, 5, [desc(duration_days)], Longest)
      - project(Longest, [treatment_id, patient_first_name, patient_last_name, doctor_first_name, doctor_last_name,
        duration_days], Answer)
      - display_table(Answer)
      tool: longest_completed_treatments
    - id: q03e8602c
      gaps: []
      action:
      - get_treatments(Treatments)
      - valid_on(Treatments, '2023-03-01', Active)
      - get_doctors(Doctors)
      - join(Active, Doctors, [doc_id], Joined)
      - summarize(Joined, [specialty], [treatment_count = count], Answer)
      - display_bar(Answer, specialty, treatment_count)
      tool: active_treatments_by_specialty
alone Design q4480a56d 1:
  tokens: [7521, 991]
  reply:
    components:
    - kind: controller
      name: first_treatment
      definition: 'The day on which each row''s patient became a new patient: the earliest start date
        among all of their treatments. Patients who were never treated are left out.'
      inputs:
      - name: rows
        type: table
        columns:
        - {name: patient_id, type: integer}
      output:
        name: started
        type: table
        extends: true
        columns:
        - {name: first_treatment_dt, type: date}
      clause: first_treatment(Rows, Started) :- get_treatments(Treatments), summarize(Treatments, [patient_id],
        [first_treatment_dt = min(start_dt)], Firsts), join(Rows, Firsts, [patient_id], Started).
      words: [first treatment date]
    - kind: controller
      name: new_patients_increase
      definition: 'For each year with new patients, how many started their first treatment, and NPI: that
        number minus the previous calendar year''s. NPI is missing for the first year, and a later year
        without new patients counts as 0.'
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: patient_id, type: integer}
      output:
        name: yearly
        type: table
        columns:
        - {name: year, type: integer}
        - {name: new_patients, type: integer}
        - {name: npi, type: integer}
      clause: new_patients_increase(Patients, Yearly) :- first_treatment(Patients, Started), summarize(Started,
        [year = year(first_treatment_dt)], [new_patients = count], Counts), derive(Counts, [previous_year
        = over(lag(year), [], [asc(year)]), previous_count = over(lag(new_patients), [], [asc(year)])],
        Lagged), project(Lagged, [year, new_patients, npi = new_patients - previous_count * if([=, year
        - previous_year, 1], 1, 0)], Yearly).
    - kind: controller
      name: days_to_first_treatment
      definition: The days from a patient's registration to the start of their first treatment, negative
        if the treatment came first. Patients who were never treated are left out.
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: patient_id, type: integer}
        - {name: date_of_registration, type: date}
      output:
        name: waits
        type: table
        extends: true
        columns:
        - {name: first_treatment_dt, type: date}
        - {name: days_to_first_treatment, type: integer}
      clause: days_to_first_treatment(Patients, Waits) :- first_treatment(Patients, Started), derive(Started,
        [days_to_first_treatment = first_treatment_dt - date_of_registration], Waits).
    plans:
    - id: q4480a56d
      gaps: []
      action:
      - get_patients(Patients)
      - new_patients_increase(Patients, Yearly)
      - order(Yearly, [asc(year)], Answer)
      - display_table(Answer)
      tool: yearly_new_patient_increase
    - id: q730c6b62
      gaps: []
      action:
      - get_patients(Patients)
      - days_to_first_treatment(Patients, Waits)
      - summarize(Waits, [registration_year = year(date_of_registration)], [avg_days = avg(days_to_first_treatment)],
        Averages)
      - order(Averages, [asc(registration_year)], Answer)
      - display_line(Answer, registration_year, avg_days)
      tool: first_treatment_wait
    - id: q093a84ba
      gaps: []
      action:
      - get_treatments(Treatments)
      - derive(Treatments, [start_year = year(start_dt)], Dated)
      - filter(Dated, [start_year, 2023], InYear)
      - first_treatment(InYear, Started)
      - filter(Started, [<, year(first_treatment_dt), col(start_year)], Returning)
      - summarize(Returning, [], [returning_patients = count_distinct(patient_id)], Answer)
      - display_value(Answer)
      tool: returning_patient_count
alone Design q45e9c4b5 1:
  tokens: [7413, 940]
  reply:
    components:
    - kind: controller
      name: event_onset
      definition: The days from the start of a treatment to the report of each of its adverse events,
        where the start date is day 0, with the treatment's start date and drug. An event reported before
        its treatment started is left out.
      inputs:
      - name: events
        type: table
        table: adverse_events
        columns:
        - {name: treatment_id, type: integer}
        - {name: reported_dt, type: date}
      output:
        name: onsets
        type: table
        extends: true
        columns:
        - {name: start_dt, type: date}
        - {name: drug_id, type: integer}
        - {name: onset_days, type: integer}
      clause: event_onset(Events, Onsets) :- query_data(treatments, [], [treatment_id, start_dt, drug_id],
        Treatments), join(Events, Treatments, [treatment_id], Joined), derive(Joined, [onset_days = reported_dt
        - start_dt], Timed), filter(Timed, [>=, onset_days, 0], Onsets).
      unit: days
    - kind: controller
      name: meds_at_event
      definition: One row for each adverse event and each concomitant medication that its patient was
        taking on the day of the report, under any of their treatments. A medication is taken from its
        start date up to and including its end date, and still is if it has none.
      inputs:
      - name: events
        type: table
        table: adverse_events
        columns:
        - {name: treatment_id, type: integer}
        - {name: reported_dt, type: date}
      output:
        name: overlaps
        type: table
        extends: true
        columns:
        - {name: med_name, type: text}
      clause: meds_at_event(Events, Overlaps) :- query_data(treatments, [], [treatment_id, patient_id],
        Treatments), get_concomitant_meds(Meds), join(Meds, Treatments, [treatment_id], PatientMeds),
        project(PatientMeds, [patient_id, med_name, med_start = start_dt, med_end = end_dt], Courses),
        project(Events, [treatment_id, reported_dt], Reports), join(Reports, Treatments, [treatment_id],
        PatientReports), join(PatientReports, Courses, [patient_id, [>=, reported_dt, col(med_start)],
        [or, [med_end, null], [=<, reported_dt, col(med_end)]]], During), project(During, [treatment_id,
        reported_dt, med_name], Taken), distinct(Taken, Unique), join(Events, Unique, [treatment_id, reported_dt],
        Overlaps).
    plans:
    - id: q45e9c4b5
      gaps: []
      action:
      - get_adverse_events(Events)
      - event_onset(Events, Onsets)
      - filter(Onsets, [=<, onset_days, 10], Early)
      - project(Early, [treatment_id, start_dt, reported_dt, description], Answer)
      - display_table(Answer)
      tool: early_adverse_events
    - id: qef93b7e6
      gaps: []
      action:
      - get_adverse_events(Events)
      - event_onset(Events, Onsets)
      - summarize(Onsets, [treatment_id, drug_id], [first_onset_days = min(onset_days)], Firsts)
      - get_drugs(Drugs)
      - join(Firsts, Drugs, [drug_id], Named)
      - summarize(Named, [drug_id, drug_name], [avg_days_to_first_event = avg(first_onset_days)], Averages)
      - project(Averages, [drug_name, avg_days_to_first_event], Answer)
      - display_bar(Answer, drug_name, avg_days_to_first_event)
      tool: drug_first_event_days
    - id: q2985d30c
      gaps: []
      action:
      - get_adverse_events(Events)
      - meds_at_event(Events, Overlaps)
      - project(Overlaps, [treatment_id, reported_dt, description, med_name], Answer)
      - display_table(Answer)
      tool: events_during_concomitant_meds
alone Design qcd3d878f 1:
  tokens: [7225, 615]
  reply:
    components:
    - kind: controller
      name: pic
      definition: 'PIC, the private insured patient count: the number of patients whose insurance type
        is private.'
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: ins_type, type: text}
      - {name: group_by, type: columns}
      output:
        name: counts
        type: table
        columns:
        - {name: pic, type: integer}
      clause: pic(Patients, GroupBy, Counts) :- summarize(Patients, GroupBy, [pic = where(count, [ins_type,
        private])], Counts).
      words:
      - PIC
      - private insured patient count
    - kind: controller
      name: insurance_percentage
      definition: The percentage, from 0 to 100, of patients who have the given insurance type, out of
        all patients including the uninsured.
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: ins_type, type: text}
      - {name: insurance_type, type: text}
      - {name: group_by, type: columns}
      output:
        name: percentages
        type: table
        columns:
        - {name: insurance_percentage, type: number}
      clause: insurance_percentage(Patients, InsuranceType, GroupBy, Percentages) :- summarize(Patients,
        GroupBy, [insurance_percentage = 100 * where(count, [ins_type, InsuranceType]) / count], Percentages).
      words: [insurance percentage]
      unit: '%'
    plans:
    - id: qcd3d878f
      gaps: []
      action:
      - query_data(patients, [gender, 'Female'], [], Patients)
      - pic(Patients, [], Answer)
      - display_value(Answer)
      tool: pic_for_gender
    - id: q39ebdb2d
      gaps: []
      action:
      - get_patients(Patients)
      - insurance_percentage(Patients, private, [addr_state], Answer)
      - display_bar(Answer, addr_state, insurance_percentage)
      tool: state_insurance_percentage
    - id: q6a055c23
      gaps: []
      action:
      - query_data(patients, [ins_type, uninsured], [], Patients)
      - get_treatments(Treatments)
      - valid_on(Treatments, '2023-06-01', Active)
      - semi_join(Patients, Active, [patient_id], Treated)
      - project(Treated, [first_name, last_name], Answer)
      - display_table(Answer)
      tool: active_patients_by_insurance
alone Design qcf6412a3 1:
  tokens: [7282, 549]
  reply:
    components:
    - kind: controller
      name: unapproved_at_start
      definition: 'The treatments whose drug was not FDA approved on the treatment''s start date: it was
        approved later, or has no approval date because it is still under trial. Placebo treatments count
        under the drug that they record.'
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: drug_id, type: integer}
        - {name: start_dt, type: date}
      output:
        name: unapproved
        type: table
        extends: true
        columns: []
      clause: unapproved_at_start(Treatments, Unapproved) :- get_drugs(Drugs), project(Drugs, [drug_id,
        approved_on = fda_appr_dt], Approvals), semi_join(Treatments, Approvals, [drug_id, [or, [approved_on,
        null], [>, approved_on, col(start_dt)]]], Unapproved).
      words:
      - not yet FDA approved
      - started before FDA approval
    plans:
    - id: qcf6412a3
      gaps: []
      action:
      - get_doctors(Doctors)
      - get_treatments(Treatments)
      - semi_join(Doctors, Treatments, [doc_id], Prescribers)
      - project(Prescribers, [doc_id, first_name, last_name], Answer)
      - display_table(Answer)
      tool: prescribing_doctors
    - id: qe8764245
      gaps: []
      action:
      - get_treatments(Treatments)
      - summarize(Treatments, [doc_id], [patient_count = count_distinct(patient_id)], Counts)
      - get_doctors(Doctors)
      - join(Counts, Doctors, [doc_id], Named)
      - top(Named, 3, [desc(patient_count)], Top)
      - project(Top, [first_name, last_name, patient_count], Answer)
      - display_table(Answer)
      tool: top_doctors_by_patients
    - id: qc0b3364e
      gaps: []
      action:
      - get_treatments(Treatments)
      - unapproved_at_start(Treatments, Unapproved)
      - get_doctors(Doctors)
      - semi_join(Doctors, Unapproved, [doc_id], Prescribers)
      - project(Prescribers, [first_name, last_name], Answer)
      - display_table(Answer)
      tool: unapproved_drug_prescribers
alone Design qda3fd418 1:
  tokens: [7330, 996]
  reply:
    components:
    - kind: controller
      name: score_improvement
      definition: 'How far a score for which lower is better, such as PASI, fell between two assessments:
        the earlier minus the later, in points and as a percentage of the earlier. A rise is negative.
        Outcomes that lack either score are left out.'
      inputs:
      - name: outcomes
        type: table
        table: outcomes
        columns: []
      - {name: earlier, type: column}
      - {name: later, type: column}
      output:
        name: improved
        type: table
        extends: true
        columns:
        - {name: improvement, type: number}
        - {name: improvement_percent, type: number}
      clause: score_improvement(Outcomes, Earlier, Later, Improved) :- derive(Outcomes, [improvement =
        Earlier - Later, improvement_percent = 100 * improvement / Earlier], All), filter(All, [\=, improvement,
        null], Improved).
    - kind: controller
      name: outcome_context
      definition: Each outcome with the patient, drug, diagnosis and placebo status of its treatment.
        A placebo treatment stays under the drug that it records.
      inputs:
      - name: outcomes
        type: table
        table: outcomes
        columns:
        - {name: treatment_id, type: integer}
      output:
        name: described
        type: table
        extends: true
        columns:
        - {name: patient_id, type: integer}
        - {name: drug_id, type: integer}
        - {name: diag_id, type: integer}
        - {name: is_placebo, type: boolean}
        - {name: first_name, type: text}
        - {name: last_name, type: text}
        - {name: drug_name, type: text}
        - {name: diag_name, type: text}
      clause: outcome_context(Outcomes, Described) :- query_data(treatments, [], [treatment_id, patient_id,
        drug_id, diag_id, is_placebo], Treatments), join(Outcomes, Treatments, [treatment_id], Treated),
        query_data(patients, [], [patient_id, first_name, last_name], Patients), join(Treated, Patients,
        [patient_id], WithPatients), query_data(drugs, [], [drug_id, drug_name], Drugs), join(WithPatients,
        Drugs, [drug_id], WithDrugs), query_data(diagnoses, [], [diag_id, diag_name], Diagnoses), join(WithDrugs,
        Diagnoses, [diag_id], Described).
    plans:
    - id: qda3fd418
      gaps: []
      action:
      - get_outcomes(Outcomes)
      - score_improvement(Outcomes, day7_pasi_score, day100_pasi_score, Improved)
      - outcome_context(Improved, Described)
      - summarize(Described, [drug_id, drug_name], [avg_improvement = avg(improvement)], Averages)
      - project(Averages, [drug_name, avg_improvement], Answer)
      - display_bar(Answer, drug_name, avg_improvement)
      tool: drug_score_improvement
    - id: q712e3ff6
      gaps: []
      action:
      - get_outcomes(Outcomes)
      - score_improvement(Outcomes, day7_pasi_score, day100_pasi_score, Improved)
      - outcome_context(Improved, Described)
      - summarize(Described, [diag_id, diag_name, is_placebo], [avg_improvement = avg(improvement)], Averages)
      - project(Averages, [diag_name, is_placebo, avg_improvement], Answer)
      - display_grouped_bar(Answer, diag_name, is_placebo, avg_improvement)
      tool: placebo_improvement_by_diagnosis
    - id: q797c68f0
      gaps: []
      action:
      - get_outcomes(Outcomes)
      - score_improvement(Outcomes, day7_pasi_score, day100_pasi_score, Improved)
      - filter(Improved, [<, improvement_percent, 50], Weak)
      - outcome_context(Weak, Described)
      - summarize(Described, [patient_id, first_name, last_name, drug_id, drug_name], [outcome_count =
        count], Pairs)
      - project(Pairs, [first_name, last_name, drug_name], Answer)
      - display_table(Answer)
      tool: low_response_patients
alone Design qef53cb77 1:
  tokens: [7276, 355]
  reply:
    components: []
    plans:
    - id: qef53cb77
      gaps: []
      action:
      - get_drugs(Drugs)
      - get_treatments(Treatments)
      - anti_join(Drugs, Treatments, [drug_id], Unused)
      - project(Unused, [drug_id, drug_name], Answer)
      - display_table(Answer)
      tool: unused_drugs
    - id: q3b4c39c8
      gaps: []
      action:
      - query_data(treatments, [is_placebo, false], [], Treatments)
      - summarize(Treatments, [drug_id], [treatment_count = count, diagnosis_count = count_distinct(diag_id)],
        Counts)
      - get_drugs(Drugs)
      - join(Counts, Drugs, [drug_id], Named)
      - top(Named, 3, [desc(treatment_count)], Top)
      - project(Top, [drug_name, treatment_count, diagnosis_count], Answer)
      - display_table(Answer)
      tool: most_used_drugs
    - id: q26895a8e
      gaps: []
      action:
      - get_drugs(Drugs)
      - query_data(treatments, [start_dt, '2022'], [], Earlier)
      - query_data(treatments, [start_dt, '2023'], [], Later)
      - semi_join(Drugs, Earlier, [drug_id], Used)
      - anti_join(Used, Later, [drug_id], Dropped)
      - project(Dropped, [drug_name], Answer)
      - display_table(Answer)
      tool: drugs_dropped_between_periods
alone Design qf2830299 1:
  tokens: [7286, 831]
  reply:
    components:
    - kind: controller
      name: adverse_event_rate
      definition: The share of treatments with at least one adverse event. A treatment counts once, however
        many events it had.
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: treatment_id, type: integer}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: adverse_event_rate, type: number}
      clause: adverse_event_rate(Treatments, GroupBy, Rates) :- get_adverse_events(Events), summarize(Events,
        [treatment_id], [reported_events = count], Counts), left_join(Treatments, Counts, [treatment_id],
        Joined), summarize(Joined, GroupBy, [adverse_event_rate = count(reported_events) / count], Rates).
      words:
      - adverse event rate
      - share of treatments with an adverse event
    - kind: controller
      name: concomitant_use
      definition: Marks a treatment 'with' if any concomitant medication is recorded for it, whatever
        its dates, and otherwise 'without'.
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: treatment_id, type: integer}
      output:
        name: marked
        type: table
        extends: true
        columns:
        - name: concomitant_use
          type: text
          values: [with, without]
      clause: concomitant_use(Treatments, Marked) :- get_concomitant_meds(Meds), project(Meds, [treatment_id,
        concomitant_use = text('with')], Uses), distinct(Uses, Unique), left_join(Treatments, Unique,
        [treatment_id], Joined), derive(Joined, [concomitant_use = coalesce(concomitant_use, text('without'))],
        Marked).
      words:
      - concomitant medication use
    plans:
    - id: qf2830299
      gaps: []
      action:
      - get_treatments(Treatments)
      - get_drugs(Drugs)
      - join(Treatments, Drugs, [drug_id], Joined)
      - adverse_event_rate(Joined, [drug_type], Answer)
      - display_bar(Answer, drug_type, adverse_event_rate)
      tool: drug_type_adverse_rate
    - id: qa7d96b7d
      gaps: []
      action:
      - get_treatments(Treatments)
      - concomitant_use(Treatments, Marked)
      - adverse_event_rate(Marked, [concomitant_use], Rates)
      - summarize(Rates, [], [rate_with = where(max(adverse_event_rate), [concomitant_use, 'with']), rate_without
        = where(max(adverse_event_rate), [concomitant_use, 'without'])], Both)
      - filter(Both, [>, rate_with, col(rate_without)], Higher)
      - exists(Higher, Answer)
      - display_value(Answer)
      tool: concomitant_adverse_rate_higher
    - id: qa5b020a4
      gaps: []
      action:
      - query_data(treatments, [is_placebo, false], [], Treatments)
      - get_adverse_events(Events)
      - join(Events, Treatments, [treatment_id], Treated)
      - get_drugs(Drugs)
      - join(Treated, Drugs, [drug_id], Joined)
      - summarize(Joined, [drug_type, description], [event_count = count], Counts)
      - top(Counts, 1, [desc(event_count)], [drug_type], Answer)
      - display_table(Answer)
      tool: commonest_adverse_events
both Expansion q39064fa3 1:
  tokens: [1740, 50]
  reply:
    questions:
    - Which 5 completed treatments lasted the longest, and who were the patient and the doctor for each?
    - How many treatments were in progress on 2023-03-01, for each doctor's specialty?
both Expansion q4480a56d 1:
  tokens: [1740, 64]
  reply:
    questions:
    - What is the average number of days between a patient's registration and their first treatment, for
      each year of registration?
    - How many of the patients who started a treatment in 2023 had already started an earlier treatment
      before 2023?
both Expansion q45e9c4b5 1:
  tokens: [1740, 62]
  reply:
    questions:
    - What is the average number of days from the start of a treatment to its first adverse event, for
      each drug?
    - Which adverse events were reported while the patient was taking a concomitant medication, and what
      was the medication?
both Expansion qcd3d878f 1:
  tokens: [1740, 39]
  reply:
    questions:
    - What percentage of patients have private insurance in each state?
    - Which uninsured patients had a treatment in progress on 2023-06-01?
both Expansion qcf6412a3 1:
  tokens: [1740, 54]
  reply:
    questions:
    - Which 3 doctors have treated the most distinct patients, and how many patients has each treated?
    - Which doctors have prescribed a drug that was not yet FDA approved on the treatment's start date?
both Expansion qda3fd418 1:
  tokens: [1740, 71]
  reply:
    questions:
    - How does the average drop in PASI score from day 7 to day 100 compare between placebo and non-placebo
      treatments for each diagnosis?
    - Which patients had a treatment in which the PASI score fell by less than 50% from day 7 to day 100,
      and which drug were they on?
both Expansion qef53cb77 1:
  tokens: [1740, 57]
  reply:
    questions:
    - Which 3 drugs have been used in the most non-placebo treatments, and for how many distinct diagnoses
      was each used?
    - Which drugs were used in a treatment that started in 2022 but in none that started in 2023?
both Expansion qf2830299 1:
  tokens: [1740, 63]
  reply:
    questions:
    - Is the share of treatments with an adverse event higher for treatments with a concomitant medication
      than for those without one?
    - What is the most frequently reported adverse event for each drug type, excluding placebo treatments?
reuse Design q39064fa3 1:
  tokens: [9911, 776]
  reply:
    components:
    - kind: controller
      name: treatment_duration
      definition: 'The days that a completed treatment lasted: its end date minus its start date, where
        the start date is day 0. Ongoing treatments, which have no end date, are left out.'
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: start_dt, type: date}
        - {name: end_dt, type: date}
      output:
        name: completed
        type: table
        extends: true
        columns:
        - {name: duration_days, type: integer}
      clause: treatment_duration(Treatments, Completed) :- filter(Treatments, [\=, end_dt, null], Ended),
        derive(Ended, [duration_days = end_dt - start_dt], Completed).
      words: [treatment duration, treatment length]
      unit: days
    - kind: controller
      name: treatment_people
      definition: Each treatment with the names of its patient and of the doctor who prescribed it.
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: patient_id, type: integer}
        - {name: doc_id, type: integer}
      output:
        name: named
        type: table
        extends: true
        columns:
        - {name: patient_first_name, type: text}
        - {name: patient_last_name, type: text}
        - {name: doctor_first_name, type: text}
        - {name: doctor_last_name, type: text}
      clause: treatment_people(Treatments, Named) :- get_patients(Patients), project(Patients, [patient_id,
        patient_first_name = first_name, patient_last_name = last_name], PatientNames), join(Treatments,
        PatientNames, [patient_id], WithPatients), get_doctors(Doctors), project(Doctors, [doc_id, doctor_first_name
        = first_name, doctor_last_name = last_name], DoctorNames), join(WithPatients, DoctorNames, [doc_id],
        Named).
    plans:
    - id: q39064fa3
      gaps: []
      action:
      - get_treatments(Treatments)
      - treatment_duration(Treatments, Completed)
      - get_doctors(Doctors)
      - join(Completed, Doctors, [doc_id], Joined)
      - summarize(Joined, [specialty], [avg_duration_days = avg(duration_days)], Answer)
      - display_bar(Answer, specialty, avg_duration_days)
      tool: treatment_duration_by_specialty
    - id: q5d5aaac6
      gaps: []
      action:
      - get_treatments(Treatments)
      - treatment_duration(Treatments, Completed)
      - treatment_people(Completed, Named)
      - top(Named, 5, [desc(duration_days)], Top)
      - project(Top, [treatment_id, patient_first_name, patient_last_name, doctor_first_name, doctor_last_name,
        duration_days], Answer)
      - display_table(Answer)
      tool: longest_completed_treatments
    - id: q03e8602c
      gaps: []
      action:
      - get_treatments(Treatments)
      - valid_on(Treatments, '2023-03-01', Active)
      - get_doctors(Doctors)
      - join(Active, Doctors, [doc_id], Joined)
      - summarize(Joined, [specialty], [treatments_in_progress = count], Answer)
      - display_bar(Answer, specialty, treatments_in_progress)
      tool: active_treatments_by_specialty
reuse Design q4480a56d 1:
  tokens: [8344, 991]
  reply:
    components:
    - kind: controller
      name: first_treatment
      definition: 'The day on which each row''s patient became a new patient: the earliest start date
        among all of their treatments. Patients who were never treated are left out.'
      inputs:
      - name: rows
        type: table
        columns:
        - {name: patient_id, type: integer}
      output:
        name: started
        type: table
        extends: true
        columns:
        - {name: first_treatment_dt, type: date}
      clause: first_treatment(Rows, Started) :- get_treatments(Treatments), summarize(Treatments, [patient_id],
        [first_treatment_dt = min(start_dt)], Firsts), join(Rows, Firsts, [patient_id], Started).
      words: [first treatment date]
    - kind: controller
      name: new_patients_increase
      definition: 'For each year with new patients, how many started their first treatment, and NPI: that
        number minus the previous calendar year''s. NPI is missing for the first year, and a later year
        without new patients counts as 0.'
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: patient_id, type: integer}
      output:
        name: yearly
        type: table
        columns:
        - {name: year, type: integer}
        - {name: new_patients, type: integer}
        - {name: npi, type: integer}
      clause: new_patients_increase(Patients, Yearly) :- first_treatment(Patients, Started), summarize(Started,
        [year = year(first_treatment_dt)], [new_patients = count], Counts), derive(Counts, [previous_year
        = over(lag(year), [], [asc(year)]), previous_count = over(lag(new_patients), [], [asc(year)])],
        Lagged), project(Lagged, [year, new_patients, npi = new_patients - previous_count * if([=, year
        - previous_year, 1], 1, 0)], Yearly).
    - kind: controller
      name: days_to_first_treatment
      definition: The days from a patient's registration to the start of their first treatment, negative
        if the treatment came first. Patients who were never treated are left out.
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: patient_id, type: integer}
        - {name: date_of_registration, type: date}
      output:
        name: waits
        type: table
        extends: true
        columns:
        - {name: first_treatment_dt, type: date}
        - {name: days_to_first_treatment, type: integer}
      clause: days_to_first_treatment(Patients, Waits) :- first_treatment(Patients, Started), derive(Started,
        [days_to_first_treatment = first_treatment_dt - date_of_registration], Waits).
    plans:
    - id: q4480a56d
      gaps: []
      action:
      - get_patients(Patients)
      - new_patients_increase(Patients, Yearly)
      - order(Yearly, [asc(year)], Answer)
      - display_table(Answer)
      tool: yearly_new_patient_increase
    - id: q730c6b62
      gaps: []
      action:
      - get_patients(Patients)
      - days_to_first_treatment(Patients, Waits)
      - summarize(Waits, [registration_year = year(date_of_registration)], [avg_days = avg(days_to_first_treatment)],
        Averages)
      - order(Averages, [asc(registration_year)], Answer)
      - display_line(Answer, registration_year, avg_days)
      tool: first_treatment_wait
    - id: q093a84ba
      gaps: []
      action:
      - get_treatments(Treatments)
      - derive(Treatments, [start_year = year(start_dt)], Dated)
      - filter(Dated, [start_year, 2023], InYear)
      - first_treatment(InYear, Started)
      - filter(Started, [<, year(first_treatment_dt), col(start_year)], Returning)
      - summarize(Returning, [], [returning_patients = count_distinct(patient_id)], Answer)
      - display_value(Answer)
      tool: returning_patient_count
reuse Design q45e9c4b5 1:
  tokens: [7413, 940]
  reply:
    components:
    - kind: controller
      name: event_onset
      definition: The days from the start of a treatment to the report of each of its adverse events,
        where the start date is day 0, with the treatment's start date and drug. An event reported before
        its treatment started is left out.
      inputs:
      - name: events
        type: table
        table: adverse_events
        columns:
        - {name: treatment_id, type: integer}
        - {name: reported_dt, type: date}
      output:
        name: onsets
        type: table
        extends: true
        columns:
        - {name: start_dt, type: date}
        - {name: drug_id, type: integer}
        - {name: onset_days, type: integer}
      clause: event_onset(Events, Onsets) :- query_data(treatments, [], [treatment_id, start_dt, drug_id],
        Treatments), join(Events, Treatments, [treatment_id], Joined), derive(Joined, [onset_days = reported_dt
        - start_dt], Timed), filter(Timed, [>=, onset_days, 0], Onsets).
      unit: days
    - kind: controller
      name: meds_at_event
      definition: One row for each adverse event and each concomitant medication that its patient was
        taking on the day of the report, under any of their treatments. A medication is taken from its
        start date up to and including its end date, and still is if it has none.
      inputs:
      - name: events
        type: table
        table: adverse_events
        columns:
        - {name: treatment_id, type: integer}
        - {name: reported_dt, type: date}
      output:
        name: overlaps
        type: table
        extends: true
        columns:
        - {name: med_name, type: text}
      clause: meds_at_event(Events, Overlaps) :- query_data(treatments, [], [treatment_id, patient_id],
        Treatments), get_concomitant_meds(Meds), join(Meds, Treatments, [treatment_id], PatientMeds),
        project(PatientMeds, [patient_id, med_name, med_start = start_dt, med_end = end_dt], Courses),
        project(Events, [treatment_id, reported_dt], Reports), join(Reports, Treatments, [treatment_id],
        PatientReports), join(PatientReports, Courses, [patient_id, [>=, reported_dt, col(med_start)],
        [or, [med_end, null], [=<, reported_dt, col(med_end)]]], During), project(During, [treatment_id,
        reported_dt, med_name], Taken), distinct(Taken, Unique), join(Events, Unique, [treatment_id, reported_dt],
        Overlaps).
    plans:
    - id: q45e9c4b5
      gaps: []
      action:
      - get_adverse_events(Events)
      - event_onset(Events, Onsets)
      - filter(Onsets, [=<, onset_days, 10], Early)
      - project(Early, [treatment_id, start_dt, reported_dt, description], Answer)
      - display_table(Answer)
      tool: early_adverse_events
    - id: qef93b7e6
      gaps: []
      action:
      - get_adverse_events(Events)
      - event_onset(Events, Onsets)
      - summarize(Onsets, [treatment_id, drug_id], [first_onset_days = min(onset_days)], Firsts)
      - get_drugs(Drugs)
      - join(Firsts, Drugs, [drug_id], Named)
      - summarize(Named, [drug_id, drug_name], [avg_days_to_first_event = avg(first_onset_days)], Averages)
      - project(Averages, [drug_name, avg_days_to_first_event], Answer)
      - display_bar(Answer, drug_name, avg_days_to_first_event)
      tool: drug_first_event_days
    - id: q2985d30c
      gaps: []
      action:
      - get_adverse_events(Events)
      - meds_at_event(Events, Overlaps)
      - project(Overlaps, [treatment_id, reported_dt, description, med_name], Answer)
      - display_table(Answer)
      tool: events_during_concomitant_meds
reuse Design qcd3d878f 1:
  tokens: [8681, 615]
  reply:
    components:
    - kind: controller
      name: pic
      definition: 'PIC, the private insured patient count: the number of patients whose insurance type
        is private.'
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: ins_type, type: text}
      - {name: group_by, type: columns}
      output:
        name: counts
        type: table
        columns:
        - {name: pic, type: integer}
      clause: pic(Patients, GroupBy, Counts) :- summarize(Patients, GroupBy, [pic = where(count, [ins_type,
        private])], Counts).
      words:
      - PIC
      - private insured patient count
    - kind: controller
      name: insurance_percentage
      definition: The percentage, from 0 to 100, of patients who have the given insurance type, out of
        all patients including the uninsured.
      inputs:
      - name: patients
        type: table
        table: patients
        columns:
        - {name: ins_type, type: text}
      - {name: insurance_type, type: text}
      - {name: group_by, type: columns}
      output:
        name: percentages
        type: table
        columns:
        - {name: insurance_percentage, type: number}
      clause: insurance_percentage(Patients, InsuranceType, GroupBy, Percentages) :- summarize(Patients,
        GroupBy, [insurance_percentage = 100 * where(count, [ins_type, InsuranceType]) / count], Percentages).
      words: [insurance percentage]
      unit: '%'
    plans:
    - id: qcd3d878f
      gaps: []
      action:
      - query_data(patients, [gender, 'Female'], [], Patients)
      - pic(Patients, [], Answer)
      - display_value(Answer)
      tool: pic_for_gender
    - id: q39ebdb2d
      gaps: []
      action:
      - get_patients(Patients)
      - insurance_percentage(Patients, private, [addr_state], Answer)
      - display_bar(Answer, addr_state, insurance_percentage)
      tool: state_insurance_percentage
    - id: q6a055c23
      gaps: []
      action:
      - query_data(patients, [ins_type, uninsured], [], Patients)
      - get_treatments(Treatments)
      - valid_on(Treatments, '2023-06-01', Active)
      - semi_join(Patients, Active, [patient_id], Treated)
      - project(Treated, [first_name, last_name], Answer)
      - display_table(Answer)
      tool: active_patients_by_insurance
reuse Design qcf6412a3 1:
  tokens: [7859, 549]
  reply:
    components:
    - kind: controller
      name: unapproved_at_start
      definition: 'The treatments whose drug was not FDA approved on the treatment''s start date: it was
        approved later, or has no approval date because it is still under trial. Placebo treatments count
        under the drug that they record.'
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: drug_id, type: integer}
        - {name: start_dt, type: date}
      output:
        name: unapproved
        type: table
        extends: true
        columns: []
      clause: unapproved_at_start(Treatments, Unapproved) :- get_drugs(Drugs), project(Drugs, [drug_id,
        approved_on = fda_appr_dt], Approvals), semi_join(Treatments, Approvals, [drug_id, [or, [approved_on,
        null], [>, approved_on, col(start_dt)]]], Unapproved).
      words:
      - not yet FDA approved
      - started before FDA approval
    plans:
    - id: qcf6412a3
      gaps: []
      action:
      - get_doctors(Doctors)
      - get_treatments(Treatments)
      - semi_join(Doctors, Treatments, [doc_id], Prescribers)
      - project(Prescribers, [doc_id, first_name, last_name], Answer)
      - display_table(Answer)
      tool: prescribing_doctors
    - id: qe8764245
      gaps: []
      action:
      - get_treatments(Treatments)
      - summarize(Treatments, [doc_id], [patient_count = count_distinct(patient_id)], Counts)
      - get_doctors(Doctors)
      - join(Counts, Doctors, [doc_id], Named)
      - top(Named, 3, [desc(patient_count)], Top)
      - project(Top, [first_name, last_name, patient_count], Answer)
      - display_table(Answer)
      tool: top_doctors_by_patients
    - id: qc0b3364e
      gaps: []
      action:
      - get_treatments(Treatments)
      - unapproved_at_start(Treatments, Unapproved)
      - get_doctors(Doctors)
      - semi_join(Doctors, Unapproved, [doc_id], Prescribers)
      - project(Prescribers, [first_name, last_name], Answer)
      - display_table(Answer)
      tool: unapproved_drug_prescribers
reuse Design qda3fd418 1:
  tokens: [9067, 996]
  reply:
    components:
    - kind: controller
      name: score_improvement
      definition: 'How far a score for which lower is better, such as PASI, fell between two assessments:
        the earlier minus the later, in points and as a percentage of the earlier. A rise is negative.
        Outcomes that lack either score are left out.'
      inputs:
      - name: outcomes
        type: table
        table: outcomes
        columns: []
      - {name: earlier, type: column}
      - {name: later, type: column}
      output:
        name: improved
        type: table
        extends: true
        columns:
        - {name: improvement, type: number}
        - {name: improvement_percent, type: number}
      clause: score_improvement(Outcomes, Earlier, Later, Improved) :- derive(Outcomes, [improvement =
        Earlier - Later, improvement_percent = 100 * improvement / Earlier], All), filter(All, [\=, improvement,
        null], Improved).
    - kind: controller
      name: outcome_context
      definition: Each outcome with the patient, drug, diagnosis and placebo status of its treatment.
        A placebo treatment stays under the drug that it records.
      inputs:
      - name: outcomes
        type: table
        table: outcomes
        columns:
        - {name: treatment_id, type: integer}
      output:
        name: described
        type: table
        extends: true
        columns:
        - {name: patient_id, type: integer}
        - {name: drug_id, type: integer}
        - {name: diag_id, type: integer}
        - {name: is_placebo, type: boolean}
        - {name: first_name, type: text}
        - {name: last_name, type: text}
        - {name: drug_name, type: text}
        - {name: diag_name, type: text}
      clause: outcome_context(Outcomes, Described) :- query_data(treatments, [], [treatment_id, patient_id,
        drug_id, diag_id, is_placebo], Treatments), join(Outcomes, Treatments, [treatment_id], Treated),
        query_data(patients, [], [patient_id, first_name, last_name], Patients), join(Treated, Patients,
        [patient_id], WithPatients), query_data(drugs, [], [drug_id, drug_name], Drugs), join(WithPatients,
        Drugs, [drug_id], WithDrugs), query_data(diagnoses, [], [diag_id, diag_name], Diagnoses), join(WithDrugs,
        Diagnoses, [diag_id], Described).
    plans:
    - id: qda3fd418
      gaps: []
      action:
      - get_outcomes(Outcomes)
      - score_improvement(Outcomes, day7_pasi_score, day100_pasi_score, Improved)
      - outcome_context(Improved, Described)
      - summarize(Described, [drug_id, drug_name], [avg_improvement = avg(improvement)], Averages)
      - project(Averages, [drug_name, avg_improvement], Answer)
      - display_bar(Answer, drug_name, avg_improvement)
      tool: drug_score_improvement
    - id: q712e3ff6
      gaps: []
      action:
      - get_outcomes(Outcomes)
      - score_improvement(Outcomes, day7_pasi_score, day100_pasi_score, Improved)
      - outcome_context(Improved, Described)
      - summarize(Described, [diag_id, diag_name, is_placebo], [avg_improvement = avg(improvement)], Averages)
      - project(Averages, [diag_name, is_placebo, avg_improvement], Answer)
      - display_grouped_bar(Answer, diag_name, is_placebo, avg_improvement)
      tool: placebo_improvement_by_diagnosis
    - id: q797c68f0
      gaps: []
      action:
      - get_outcomes(Outcomes)
      - score_improvement(Outcomes, day7_pasi_score, day100_pasi_score, Improved)
      - filter(Improved, [<, improvement_percent, 50], Weak)
      - outcome_context(Weak, Described)
      - summarize(Described, [patient_id, first_name, last_name, drug_id, drug_name], [outcome_count =
        count], Pairs)
      - project(Pairs, [first_name, last_name, drug_name], Answer)
      - display_table(Answer)
      tool: low_response_patients
reuse Design qef53cb77 1:
  tokens: [8100, 355]
  reply:
    components: []
    plans:
    - id: qef53cb77
      gaps: []
      action:
      - get_drugs(Drugs)
      - get_treatments(Treatments)
      - anti_join(Drugs, Treatments, [drug_id], Unused)
      - project(Unused, [drug_id, drug_name], Answer)
      - display_table(Answer)
      tool: unused_drugs
    - id: q3b4c39c8
      gaps: []
      action:
      - query_data(treatments, [is_placebo, false], [], Treatments)
      - summarize(Treatments, [drug_id], [treatment_count = count, diagnosis_count = count_distinct(diag_id)],
        Counts)
      - get_drugs(Drugs)
      - join(Counts, Drugs, [drug_id], Named)
      - top(Named, 3, [desc(treatment_count)], Top)
      - project(Top, [drug_name, treatment_count, diagnosis_count], Answer)
      - display_table(Answer)
      tool: most_used_drugs
    - id: q26895a8e
      gaps: []
      action:
      - get_drugs(Drugs)
      - query_data(treatments, [start_dt, '2022'], [], Earlier)
      - query_data(treatments, [start_dt, '2023'], [], Later)
      - semi_join(Drugs, Earlier, [drug_id], Used)
      - anti_join(Used, Later, [drug_id], Dropped)
      - project(Dropped, [drug_name], Answer)
      - display_table(Answer)
      tool: drugs_dropped_between_periods
reuse Design qf2830299 1:
  tokens: [9567, 831]
  reply:
    components:
    - kind: controller
      name: adverse_event_rate
      definition: The share of treatments with at least one adverse event. A treatment counts once, however
        many events it had.
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: treatment_id, type: integer}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: adverse_event_rate, type: number}
      clause: adverse_event_rate(Treatments, GroupBy, Rates) :- get_adverse_events(Events), summarize(Events,
        [treatment_id], [reported_events = count], Counts), left_join(Treatments, Counts, [treatment_id],
        Joined), summarize(Joined, GroupBy, [adverse_event_rate = count(reported_events) / count], Rates).
      words:
      - adverse event rate
      - share of treatments with an adverse event
    - kind: controller
      name: concomitant_use
      definition: Marks a treatment 'with' if any concomitant medication is recorded for it, whatever
        its dates, and otherwise 'without'.
      inputs:
      - name: treatments
        type: table
        table: treatments
        columns:
        - {name: treatment_id, type: integer}
      output:
        name: marked
        type: table
        extends: true
        columns:
        - name: concomitant_use
          type: text
          values: [with, without]
      clause: concomitant_use(Treatments, Marked) :- get_concomitant_meds(Meds), project(Meds, [treatment_id,
        concomitant_use = text('with')], Uses), distinct(Uses, Unique), left_join(Treatments, Unique,
        [treatment_id], Joined), derive(Joined, [concomitant_use = coalesce(concomitant_use, text('without'))],
        Marked).
      words:
      - concomitant medication use
    plans:
    - id: qf2830299
      gaps: []
      action:
      - get_treatments(Treatments)
      - get_drugs(Drugs)
      - join(Treatments, Drugs, [drug_id], Joined)
      - adverse_event_rate(Joined, [drug_type], Answer)
      - display_bar(Answer, drug_type, adverse_event_rate)
      tool: drug_type_adverse_rate
    - id: qa7d96b7d
      gaps: []
      action:
      - get_treatments(Treatments)
      - concomitant_use(Treatments, Marked)
      - adverse_event_rate(Marked, [concomitant_use], Rates)
      - summarize(Rates, [], [rate_with = where(max(adverse_event_rate), [concomitant_use, 'with']), rate_without
        = where(max(adverse_event_rate), [concomitant_use, 'without'])], Both)
      - filter(Both, [>, rate_with, col(rate_without)], Higher)
      - exists(Higher, Answer)
      - display_value(Answer)
      tool: concomitant_adverse_rate_higher
    - id: qa5b020a4
      gaps: []
      action:
      - query_data(treatments, [is_placebo, false], [], Treatments)
      - get_adverse_events(Events)
      - join(Events, Treatments, [treatment_id], Treated)
      - get_drugs(Drugs)
      - join(Treated, Drugs, [drug_id], Joined)
      - summarize(Joined, [drug_type, description], [event_count = count], Counts)
      - top(Counts, 1, [desc(event_count)], [drug_type], Answer)
      - display_table(Answer)
      tool: commonest_adverse_events
