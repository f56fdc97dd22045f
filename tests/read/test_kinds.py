"""Files as survey and statistics programs save them, and as people type them."""

import pytest

from mfpy.core.errors import InputError
from mfpy.core.table import Table
from mfpy.read import read, read_table
from tests.read.writers import answered, as_xlsx, asked, lines, reachable, summary

AB = "A: u=1 v=2 | B: u=3 v=4"
PETS = "A: cat=1 dog=1 | B: cat=1 fox=1"
RATED = "A: cat=3 dog=2 | B: cat=1 fox=5"

PLAIN = {
    "Google Forms, tick boxes": (
        'Timestamp,Email Address,Which pets?,Age // 2026/03/01 10:00:00 AM,a@x.pt,"cat, dog",34 // '
        '2026/03/01 11:00:00 AM,b@x.pt,"cat, fox",51',
        "1: cat=1 dog=1 | 2: cat=1 fox=1",
    ),
    "Google Forms, grid": (
        "Carimbo de data/hora,Sexo,u,v // 3/1/2026 10:00:00,F,1,2 // 3/1/2026 11:00:00,F,3,4",
        "1: u=1 v=2 | 2: u=3 v=4",
    ),
    "Microsoft Forms": (
        "ID,Start time,Email,Name,Pets // A,3/1/26 10:00:00,-,,cat;dog; // B,3/1/26 11:00:00,-,,cat;fox;",
        PETS,
    ),
    "Qualtrics, two header rows": (
        "StartDate,Status,ResponseId,Q1_1,Q1_2 // Start Date,Response Type,Response ID,u,v // "
        "2026-03-01 10:00,0,A,1,2 // 2026-03-01 10:00,0,B,3,4",
        AB,
    ),
    "REDCap, events": (
        "record_id,redcap_event_name,redcap_repeat_instance,u,v,f_complete // 1,pre,,1,0,2 // 1,post,,0,1,2",
        "1 / pre: u=1 | 1 / post: v=1",
    ),
    "R, write.csv": ('"","id","u","v" // "1","A",1,2 // "2","B",3,4', AB),
    "R, write.table": ('"u" "v" // "A" 1 2 // "B" 3 4', AB),
    "R, write.table with ids": ('"id" "u" "v" // "1" "A" 1 2 // "2" "B" 3 4', AB),
    "R, list": ('"","kid","pet" // "1","A","cat" // "2","A","dog" // "3","B","cat" // "4","B","fox"', PETS),
    "pandas, index": (",participant,u,v // 0,101,1.0, // 1,105,2.0,3.0", "101: u=1 | 105: u=2 v=3"),
    "pandas, numbered columns": (",0,1,2 // 0,1,0,2 // 1,0,0,3", "0: 0=1 2=2 | 1: 2=3"),
    "person and session": ("person,session,u,v // A,1,1,2 // A,2,3,0", "A / 1: u=1 v=2 | A / 2: u=3"),
    "family and member": (
        "family,member,u,v // 1,mother,1,2 // 1,father,3,0 // 2,mother,0,4",
        "1 / mother: u=1 v=2 | 1 / father: u=3 | 2 / mother: v=4",
    ),
    "list by session": (
        "id,session,item,score // A,1,cat,2 // A,2,cat,4 // B,1,dog,5",
        "A / 1: cat=2 | A / 2: cat=4 | B / 1: dog=5",
    ),
    "list of numbered items": ("id,item,score // A,11,2 // A,12,5 // B,11,4", "A: 11=2 12=5 | B: 11=4"),
    "list with answers": ("id,question,response // A,cat,3 // A,dog,2 // B,cat,1 // B,fox,5", RATED),
    "list with times": ("id,word,rt // A,cat,812 // A,dog,1530 // B,cat,700 // B,fox,950", PETS),
    "list under Code": ("kid,Code // A,cat // A,dog // B,cat // B,fox", PETS),
    "list with the item first": ("item,person,score // cat,A,3 // dog,A,2 // cat,B,1 // fox,B,5", RATED),
    "list with an empty case": ("id,item // A,cat // A,dog // C, // B,cat", "A: cat=1 dog=1 | C:  | B: cat=1"),
    "ragged lists": ("name,items // A,cat,dog // B,cat,fox", PETS),
    "items, then scores": ("id,Item1,Item2,S1,S2 // A,cat,dog,3,2 // B,cat,fox,1,5", RATED),
    "people over pairs": ("A,,B, // cat,3,cat,1 // dog,2,fox,5", RATED),
    "numbered people over lists": (
        "Person 1,Person 2 // cat,cat // dog,fox",
        "Person 1: cat=1 dog=1 | Person 2: cat=1 fox=1",
    ),
    "lists without labels": ("Word 1,Word 2 // cat,dog // cat,fox", "1: cat=1 dog=1 | 2: cat=1 fox=1"),
    "a numbered time in a list": (
        "id,Time,item,score // A,1,cat,2 // A,1,dog,3 // A,2,cat,4 // B,1,dog,5",
        "A / 1: cat=2 dog=3 | A / 2: cat=4 | B / 1: dog=5",
    ),
    "a list whose values are all 1": ("id,item,value // A,cat,1 // A,dog,1 // B,cat,1 // B,fox,1", PETS),
    "half points in quotes": ('id,u,v // A,"1,5","2,5" // B,3,"4,5"', "A: u=1.5 v=2.5 | B: u=3 v=4.5"),
    "one column of lists": ("Pets // cat, dog // cat // fox, dog", "1: cat=1 dog=1 | 2: cat=1 | 3: dog=1 fox=1"),
    "one column of decimals": ("u // 4,5 // 3 // 2,5", "1: u=4.5 | 2: u=3 | 3: u=2.5"),
    "a comma within brackets": ('id,Pets // A,"cat (a, b), dog" // B,dog', "A: cat (a, b)=1 dog=1 | B: dog=1"),
    "details above": ("Study,Pets // Date,2026-03-01 // id,u,v // A,1,2 // B,3,4", AB),
    "spanning headings": (
        ",pre,,post, // id,u,v,u,v // A,1,2,3,4 // B,1,,,",
        "A: pre u=1 pre v=2 post u=3 post v=4 | B: pre u=1",
    ),
    "note below": ("id,u,v // A,1,2 // B,3,4 //  // Source: clinic, 2026", AB),
    "header repeated": ("id,u,v // A,1,2 // id,u,v // B,3,4", AB),
    "summaries below": ("id,u,v // A,1,2 // B,3,4 // Mean,2,3 // SD,1.41,1.41 // Max,3,4", AB),
    "totals both ways": ("id,u,v,Total // A,1,2,3 // B,3,4,7 // Total,4,6,10", AB),
    "a person called Max": ("id,u,v // A,1,0 // Max,1,1", "A: u=1 | Max: u=1 v=1"),
    "the label last": ("u,v,who // 1,2,A // 3,4,B", AB),
    "items named like the cases": ("id,a,b // A,1,2 // B,3,4", "A: a=1 b=2 | B: a=3 b=4"),
    "items named like roles": (
        "id,Person,Symptoms,Weight // A,0,2,1 // B,1,0,3",
        "A: Symptoms=2 Weight=1 | B: Person=1 Weight=3",
    ),
    "percent signs": ("id,u,v // A,40%,25 % // B,30%,0%", "A: u=40 v=25 | B: u=30"),
    "thousands": ('id,u,v // A,"1,200.5",1 300 // B,1500.5,1400', "A: u=1200.5 v=1300 | B: u=1500.5 v=1400"),
    "a scale through zero": ("id,u,v // A,−2,2 // B,-1,1", "A: u=-2 v=2 | B: u=-1 v=1"),
    "marked attributes": ("case,Arm (attribute),Smokes (attribute),u,v // A,1,Yes,1,2 // B,2,No,3,4", AB),
    "a last item like a tick": ("id,Item 1,Item 2,Item 3 // A,cat,dog,x // B,dog,,", "A: cat=1 dog=1 x=1 | B: dog=1"),
    "a short first list": (
        "A,,B, // Item,Score,Item,Score // cat,3,cat,1 // ,,fox,5 // ,,owl,1 // ,,dog,2",
        "A: cat=3 | B: cat=1 fox=5 owl=1 dog=2",
    ),
    "a line of dashes": ("id,u,v // -,-,- // A,1,2 // B,3,4", AB),
    "lists between a title and a note": ('Pets // Name,Which // A,"cat, dog" // B,"cat, fox" // Source: vet', PETS),
    "pairs with totals": ("id,Item 1,Score 1,Item 2,Score 2 // A,cat,3,dog,2 // B,cat,1,fox,5 // Total,,4,,7", RATED),
    "our own table": ("\ufeffcase;Group;'=u;v // '-A;ctl;1,5; // ''B;trt;3;4", "-A: =u=1.5 | 'B: =u=3 v=4"),
    "items numbered with N": ("id,N1,N2 // A,1,2 // B,3,0", "A: N1=1 N2=2 | B: N1=3"),
    "a Russian total": (
        "Имя;Сон;Работа // Аня;1;2 // Петя;3;4 // Итого;4;6",
        "Аня: Сон=1 Работа=2 | Петя: Сон=3 Работа=4",
    ),
    "Chinese headings": (
        "编号,睡眠,工作 // 1,1,2 // 2,3,4 // 3,2,2",
        "1: 睡眠=1 工作=2 | 2: 睡眠=3 工作=4 | 3: 睡眠=2 工作=2",
    ),
    "a Spanish list": (
        "Paciente;Síntoma;Intensidad // 1;insomnio;3 // 1;ansiedad;5 // 2;insomnio;2",
        "1: insomnio=3 ansiedad=5 | 2: insomnio=2",
    ),
    "a German list": (
        "VP;Beschwerde;Stärke // 1;Schlaf;3 // 1;Angst;5 // 2;Schlaf;2 // 2;Kopf;2 // 4;Angst;1",
        "1: Schlaf=3 Angst=5 | 2: Schlaf=2 Kopf=2 | 4: Angst=1",
    ),
    "French pairs": (
        "Sujet;Problème 1;Gravité 1;Problème 2;Gravité 2 // 1;sommeil;3;travail;2 // 2;travail;1;;",
        "1: sommeil=3 travail=2 | 2: travail=1",
    ),
    "German pairs": (
        "VP;Thema1;Wert1;Thema2;Wert2 // 3;Schlaf;3;Arbeit;2 // 5;Arbeit;1;; // 8;Geld;4;Schlaf;1",
        "3: Schlaf=3 Arbeit=2 | 5: Arbeit=1 | 8: Schlaf=1 Geld=4",
    ),
    "ids that skip numbers": (
        "Nº,u,v,w // 2,1,2,0 // 3,3,4,1 // 5,2,2,5 // 8,1,0,0",
        "2: u=1 v=2 | 3: u=3 v=4 w=1 | 5: u=2 v=2 w=5 | 8: u=1",
    ),
    "ids that skip, under an unknown heading": (
        "Kod,u // 1,1 // 2,3 // 4,2 // 5,1 // 7,1 // 8,3 // 11,2",
        "1: u=1 | 2: u=3 | 4: u=2 | 5: u=1 | 7: u=1 | 8: u=3 | 11: u=2",
    ),
    "a real 9": ("id,u,v,w // A,9,2,0 // B,3,8,1 // C,6,5,7", "A: u=9 v=2 | B: u=3 v=8 w=1 | C: u=6 v=5 w=7"),
    "a lone 10 among few scores": ("id,u,v // A,1,2 // B,3,10", "A: u=1 v=2 | B: u=3 v=10"),
    "a lone 85 among few scores": ("id,u,v // A,15,20 // B,30,85", "A: u=15 v=20 | B: u=30 v=85"),
    "a real 77 and 99": (
        "id,u,v,w // A,77,20,0 // B,35,99,10 // C,60,55,85",
        "A: u=77 v=20 | B: u=35 v=99 w=10 | C: u=60 v=55 w=85",
    ),
    "a symmetric square of ticks": (
        "id,u,v,w // A,1,1,0 // B,1,0,1 // C,0,1,1",
        "A: u=1 v=1 | B: u=1 w=1 | C: v=1 w=1",
    ),
    "a triangle of ticks": ("id,u,v,w // A,1,, // B,1,1, // C,1,1,1", "A: u=1 | B: u=1 v=1 | C: u=1 v=1 w=1"),
    "a square of ticks without labels": ("u,v,w // 1,0,1 // 0,1,0 // 1,0,0", "1: u=1 w=1 | 2: v=1 | 3: u=1"),
    "ticks that equal their mean": (
        "id,u,v,w // A,1,1,1 // B,1,1,1 // C,1,,1 // D,,1,1",
        "A: u=1 v=1 w=1 | B: u=1 v=1 w=1 | C: u=1 w=1 | D: v=1 w=1",
    ),
    "a list with age and sex": (
        "id,age,sex,problem,rating // 1,34,F,sleep,3 // 1,34,F,work,2 // 2,51,M,sleep,1 // 3,28,F,money,5",
        "1: sleep=3 work=2 | 2: sleep=1 | 3: money=5",
    ),
    "a list with a test's result": (
        "id,BDI,problem,rating // 1,24,sleep,3 // 1,24,work,2 // 2,11,sleep,1 // 2,11,money,5",
        "1: sleep=3 work=2 | 2: sleep=1 money=5",
    ),
    "numbered items and an age": (
        "id,age,item,score // A,34,1,3 // A,34,2,2 // B,51,1,1 // B,51,3,4",
        "A: 1=3 2=2 | B: 1=1 3=4",
    ),
    "words beside age and sex": (
        "VP,Alter,Geschlecht,Wort1,Wort2,Wort3 // 1,34,w,cat,dog,fox // 2,51,m,dog,cat, // 3,28,w,owl,,",
        "1: cat=1 dog=1 fox=1 | 2: cat=1 dog=1 | 3: owl=1",
    ),
    "pairs beside age and sex": (
        "id,Age,Sex,P1,R1,P2,R2 // 1,34,F,cat,3,dog,2 // 2,51,M,dog,1,, // 3,28,F,owl,4,cat,1",
        "1: cat=3 dog=2 | 2: dog=1 | 3: cat=1 owl=4",
    ),
    "pairs beside a test's result": (
        "id,BDI,Problem 1,Rating 1,Problem 2,Rating 2 // 1,24,cat,3,dog,2 // 2,11,dog,1,, // 3,28,owl,4,cat,1",
        "1: cat=3 dog=2 | 2: dog=1 | 3: cat=1 owl=4",
    ),
    "an age is no label": ("Age,Word 1,Word 2 // 34,cat,dog // 51,cat,fox", "1: cat=1 dog=1 | 2: cat=1 fox=1"),
    "two cases": ("id,u,v,w // A,1,2,3 // B,2,4,6", "A: u=1 v=2 w=3 | B: u=2 v=4 w=6"),
    "one item": ("id,Sex,Pain // A,F,3 // B,M,5 // C,F,1", "A: Pain=3 | B: Pain=5 | C: Pain=1"),
    "totals over blanks": (
        "id,u,v,w,Total // A,1,,2,3 // B,,,, // C,3,4,,7 // Total,4,4,2,10",
        "A: u=1 w=2 | B:  | C: u=3 v=4",
    ),
    "a total left blank": ("id,u,v,Total // A,1,2,3 // B,3,, // C,2,2,4", "A: u=1 v=2 | B: u=3 | C: u=2 v=2"),
    "M and SD": (
        "id,u,v // A,1,2 // B,3,4 // C,1,1 // M,1.67,2.33 // SD,1.15,1.53",
        "A: u=1 v=2 | B: u=3 v=4 | C: u=1 v=1",
    ),
    "Markdown": ("| id | u | v | // |---|---|---| // | A | 1 | 2 | // | B | 3 | 4 |", AB),
    "pasted cells": ("\tu\tv // Ana Silva\t1,5\t2 // Rui\t\t4 // ", "Ana Silva: u=1.5 v=2 | Rui: v=4"),
    "scores after dashes": (
        "id,Problems // 1,sleep - 3; work - 4 // 2,work - 2 // 3,money - 1; sleep - 5",
        "1: sleep=3 work=4 | 2: work=2 | 3: sleep=5 money=1",
    ),
    "an item named like a list": (
        "Sleep problems,Money // 1,2 // 3,0 // 1,1",
        "1: Sleep problems=1 Money=2 | 2: Sleep problems=3 | 3: Sleep problems=1 Money=1",
    ),
    "dates and no ids": ("Date,u,v // 2026-03-01,1,2 // 2026-03-04,3,4", "1: u=1 v=2 | 2: u=3 v=4"),
    "dates as items": ("id,2026-03-01,2026-03-08 // A,1,2 // B,3,0", "A: 2026-03-01=1 2026-03-08=2 | B: 2026-03-01=3"),
}

# The file, the options with which release 1.0.0's questions were answered, and the result.
ASKED = {
    "no header": (
        "A,1,2 // B,3,4 // C,1,1",
        {"header": 0},
        "A: Column 2=1 Column 3=2 | B: Column 2=3 Column 3=4 | C: Column 2=1 Column 3=1",
    ),
    "list with no header": ("A,cat // A,dog // B,cat // B,fox", {"header": 0}, PETS),
    "ragged lists with no header": ("A,cat,dog // B,cat,fox", {"header": 0}, PETS),
    "labels under codes": ("id,q1,q2 // Who,u,v // A,1,2 // B,3,4", {"header": 2}, AB),
    "SPSS": ("ID,sex,age,u,v,filter_$ // A,1,34,1,2,1 // B,2,51,3,4,0", {"attributes": ["sex", "filter_$", "age"]}, AB),
    "mixed scales": (
        "id,age,income,kids // A,34,52000,2 // B,51,31500,0 // C,28,250000,1",
        {"items": ["age", "income"]},
        "A: age=34 income=52000 kids=2 | B: age=51 income=31500 | C: age=28 income=250000 kids=1",
    ),
    "a code beside another scale": (
        "id,u,v,x // A,1,2,80 // B,99,4,120",
        {"items": ["x"], "missing": [99]},
        "A: u=1 v=2 x=80 | B: v=4 x=120",
    ),
    "numbered answers": (
        "id,u,v // A,1 - Rarely,2 - Some // B,3 - Often,4 - Always",
        {"words": [["1 - Rarely", 1], ["2 - Some", 2], ["3 - Often", 3], ["4 - Always", 4]]},
        AB,
    ),
    "a scale in words": (
        "id,u,v // A,Rarely,Sometimes // B,Often,always",
        {"words": [["Rarely", 1], ["Sometimes", 2], ["Often", 3], ["always", 4]]},
        AB,
    ),
    "ticks": ("id,cat,dog,fox // A,x,X, // B,x,,x", {"words": [["x", 1], ["X", 1]]}, PETS),
    "logicals": (
        "id,cat,dog,fox // A,TRUE,TRUE,FALSE // B,TRUE,FALSE,TRUE",
        {"words": [["TRUE", 1], ["FALSE", 0]]},
        PETS,
    ),
    "a yes-no fact and a slip": (
        "id,u,v,Smoker // A,1,2,Yes // B,3,4,No // C,l,,No",
        {"attributes": ["Smoker"], "missing": ["l"]},
        AB + " | C: ",
    ),
    "a date among scores": ("id,u,v // A,1,2 // B,3,4 // C,04/05/2026,", {"missing": ["04/05/2026"]}, AB + " | C: "),
    "a negative code": ("id,u,v // A,1,2 // B,3,4 // C,-9,-99", {"missing": [-99, -9]}, AB + " | C: "),
    "a slip": ("id,u,v // A,1,2 // B,3,4 // C,45,", {"missing": [45]}, AB + " | C: "),
    "thousands or decimals": ("id;u;v // A;1.200;1.500", {"decimal": "comma"}, "A: u=1200 v=1500"),
    "decimals or thousands": ("id;u;v // A;1,200;1,500", {"decimal": "comma"}, "A: u=1.2 v=1.5"),
    "a short row": ("id,u,v // A,1,2 // C,5 // B,3,4", {"skip_rows": [3]}, AB),
    "a split cell in a padded row": ("id,u,v, // A,1,2, // B,3,4,5", {"ignore": ["Column 4"]}, AB),
    "a possible note": ("id,u,v // A,1,2 // B,3,4 // ,, // Collected by Ana,,", {"skip_rows": [5]}, AB),
    "a total by name only": ("id,u,v // A,1,2 // B,3,4 // Total,5,5", {"skip_rows": [4]}, AB),
    "a total by arithmetic only": (
        "id,u,v,w // A,1,2,3 // B,3,4,7 // C,1,1,2",
        {"ignore": ["w"]},
        AB + " | C: u=1 v=1",
    ),
    "a first column of numbers": ("k,u,v // 4,1,2 // 2,3,4", {"labels": ["k"]}, "4: u=1 v=2 | 2: u=3 v=4"),
    "one item twice": ("id,u,v,U // A,1,2,0 // B,3,4,2", {"repeats": "highest"}, AB),
    "two items with one name": (
        "id,u,u // A,1,2 // B,3,0",
        {"recode": [[2, "u (2)"]]},
        "A: u=1 u (2)=2 | B: u=3",
    ),
    "items in rows": ("Item,A,B // u,1,3 // v,2,4 // Total,3,7", {"layout": "columns"}, AB),
    "people in columns": ("A,B // cat,cat // dog,fox", {"layout": "columns"}, PETS),
    "merged label cells": ("id,item,score // A,cat,3 // ,dog,2 // B,cat,1 // ,fox,5", {"unnamed": "above"}, RATED),
    "labels in two spellings": ("id,item // A,cat // a,dog // B,cat // B,fox", {"match_case": False}, PETS),
    "an unnamed order": ("id,item,k // A,cat,1 // A,dog,2 // B,cat,1 // B,fox,2", {"ignore": ["k"]}, PETS),
    "an unnamed occasion": (
        "id,when,item,score // A,pre,cat,2 // A,pre,dog,3 // A,post,cat,4",
        {"labels": ["id", "when"]},
        "A / pre: cat=2 dog=3 | A / post: cat=4",
    ),
    "ids that restart in each group": (
        "group,id,item // ctl,1,cat // ctl,1,dog // trt,1,fox",
        {"labels": ["id", "group"]},
        "ctl / 1: cat=1 dog=1 | trt / 1: fox=1",
    ),
    "a list by date": (
        "id,item,Date // A,cat,2026-03-01 // A,dog,2026-03-01 // A,fox,2026-04-01",
        {"labels": ["id"]},
        "A: cat=1 dog=1 fox=1",
    ),
    "a tick box that repeats its name": (
        "id,u,v,Pet // A,1,2,Cat // B,3,4,Cat // C,1,1,",
        {"ticks": True},
        "A: u=1 v=2 Pet=1 | B: u=3 v=4 Pet=1 | C: u=1 v=1",
    ),
    "totals within a list": (
        "id,item,score // A,cat,3 // A,dog,2 // A,Total,5 // B,cat,1 // B,fox,5",
        {"recode": [["Total", ""]]},
        RATED,
    ),
    "a second label in merged cells": (
        "family,member,item // 1,mother,cat // 1,,dog // 1,father,cat",
        {"unnamed": "above"},
        "1 / mother: cat=1 dog=1 | 1 / father: cat=1",
    ),
    "no header over people": (
        "Person A,1,2 // Person B,3,4",
        {"header": 0},
        "Person A: Column 2=1 Column 3=2 | Person B: Column 2=3 Column 3=4",
    ),
    "items by number in a cell": ('id,Q1 // A,"1,3" // B,"2,3"', {"layout": "cell"}, "A: 1=1 3=1 | B: 3=1 2=1"),
    "two marks between items": (
        'id,Pets // A,cat;dog // B,"cat, fox" // C,fox;dog',
        {"item_separator": ";,"},
        PETS + " | C: dog=1 fox=1",
    ),
    "rated 0": ("id,item,score // A,cat,2 // A,dog,1 // B,cat,0 // B,fox,4", {"shift": True}, RATED),
    "unrated": ("id,item,score // A,cat,3 // A,dog, // B,fox,2", {"unrated": "lowest"}, "A: cat=3 dog=2 | B: fox=2"),
    "a score with no item": (
        "id,Item 1,Score 1,Item 2,Score 2 // A,cat,3,dog,2 // B,cat,1,,5",
        {"drop_strays": True},
        "A: cat=3 dog=2 | B: cat=1",
    ),
    "a list's last column": (
        "id,First,Second,Third // A,cat,dog,owl // B,dog,cat,",
        {"layout": "pairs", "items": ["Third"]},
        "A: cat=1 dog=1 owl=1 | B: cat=1 dog=1",
    ),
    "a comma in a tick box": (
        'id,Pets // A,"Cat, big, Dog" // B,Dog',
        {"comma_in_names": True},
        "A: Cat, big=1 Dog=1 | B: Dog=1",
    ),
    "sex in German": (
        "VP;Geschlecht;u;v // 1;1;1;2 // 2;2;3;4",
        {"attributes": ["Geschlecht"]},
        "1: u=1 v=2 | 2: u=3 v=4",
    ),
    "sex in Italian": (
        "Soggetto;Sesso;u;v // 1;1;1;2 // 2;2;3;4",
        {"attributes": ["Sesso"]},
        "1: u=1 v=2 | 2: u=3 v=4",
    ),
    "sex and a total in Dutch": (
        "Deelnemer;Geslacht;u;v // A;1;1;2 // B;2;3;4 // Totaal;;4;6",
        {"attributes": ["Geslacht"]},
        AB,
    ),
    "a total beside an age": ("id,Age,u,v,Total // A,34,1,2,3 // B,51,3,4,7", {"attributes": ["Age"]}, AB),
    "a scale's score": ("id,u,v,Score // A,1,2,6 // B,3,4,8", {"ignore": ["Score"]}, AB),
    "a count below": (
        "id,u,v,w // A,1,2, // B,3,4, // C,1,1, // N,3,3,0",
        {"skip_rows": [5]},
        "A: u=1 v=2 | B: u=3 v=4 | C: u=1 v=1",
    ),
    "a weight is no score": (
        "id,Weight,item // A,74,cat // A,74,dog // B,61,cat // B,61,fox",
        {"ignore": ["Weight"]},
        PETS,
    ),
    "none in a list": (
        "id,item // A,cat // A,dog // C,none // B,cat // B,fox",
        {"recode": [["none", ""]]},
        "A: cat=1 dog=1 | C:  | B: cat=1 fox=1",
    ),
    "lists filled up with 0": (
        "id,Item 1,Item 2,Item 3 // A,cat,dog,0 // B,cat,fox,0 // C,fox,0,0",
        {"recode": [["0", ""]]},
        "A: cat=1 dog=1 | B: cat=1 fox=1 | C: fox=1",
    ),
    "scores in a cell of their own": (
        "id,Pets,Ratings // A,cat; dog,3; 2 // B,cat; fox,1; 5",
        {"ignore": ["Ratings"]},
        PETS,
    ),
    "answers after their numbers": (
        "id,u,v // A,1 rarely,2 some // B,3 often,4 always",
        {"words": [["1 rarely", 1], ["2 some", 2], ["3 often", 3], ["4 always", 4]]},
        AB,
    ),
    "an unknown word for the session": (
        "id,MZP,u // 1,1,1 // 1,2,3 // 2,1,2 // 2,2,5",
        {"labels": ["id", "MZP"]},
        "1 / 1: u=1 | 1 / 2: u=3 | 2 / 1: u=2 | 2 / 2: u=5",
    ),
    "items by their codes": (
        "id,code,rating // A,11,3 // A,12,2 // B,11,1 // B,14,4",
        {"items": ["code"], "labels": ["id"], "layout": "long"},
        "A: 11=3 12=2 | B: 11=1 14=4",
    ),
    "a second row number": (
        "id,Lfd,u // A,1,1 // B,2,3 // C,3,1 // D,4,5 // E,5,2 // F,6,1",
        {"ignore": ["Lfd"]},
        "A: u=1 | B: u=3 | C: u=1 | D: u=5 | E: u=2 | F: u=1",
    ),
    "patients in columns": (
        ",Patient 1,Patient 2 // u,1,3 // v,2,4 // w,0,0",
        {"layout": "columns"},
        "Patient 1: u=1 v=2 | Patient 2: u=3 v=4",
    ),
    "patients over numbered items": (
        "Frage,Patient A,Patient B // Q1,1,3 // Q2,2,4",
        {"layout": "columns"},
        "Patient A: Q1=1 Q2=2 | Patient B: Q1=3 Q2=4",
    ),
    "items before numbered people": (
        "Vaiva,Osoba,Styrka // cat,1,3 // dog,1,2 // owl,1,2 // fox,2,5 // emu,2,1 // yak,2,4",
        {"layout": "long", "labels": ["Osoba"]},
        "1: cat=3 dog=2 owl=2 | 2: fox=5 emu=1 yak=4",
    ),
    "a long word below": ("id,u,v // A,1,2 // B,3,4 // Zusammengestellt,,", {"skip_rows": [4]}, AB),
    "patients as items": (
        ",Patient 1,Patient 2 // A,1,2 // B,3,4 // C,2,1",
        {"layout": "table", "items": ["Patient 1", "Patient 2"]},
        "A: Patient 1=1 Patient 2=2 | B: Patient 1=3 Patient 2=4 | C: Patient 1=2 Patient 2=1",
    ),
    "a key beside the table": (
        "id,u,v,,Key, // A,1,2,,1,low // B,3,4,,5,high // C,1,1,,,",
        {"ignore": ["Key"]},
        "A: u=1 v=2 | B: u=3 v=4 | C: u=1 v=1",
    ),
}


@pytest.mark.parametrize("kind", PLAIN)
def test_reads_without_a_question(kind):
    text, expected = PLAIN[kind]
    assert summary(read_table(lines(text))) == expected


@pytest.mark.parametrize("kind", ASKED)
def test_its_questions_lead_to_the_right_table(kind):
    text, _, expected = ASKED[kind]
    asked(lines(text))
    assert expected in (summary(data) for data in reachable(lines(text)) if isinstance(data, Table))


@pytest.mark.parametrize("kind", ASKED)
def test_saved_answers_leave_nothing_to_ask(kind):
    text, options, expected = ASKED[kind]
    assert summary(read_table(lines(text), **options)) == expected


def test_an_answer_covers_only_the_numbers_it_names():
    data = lines("id,u,v // A,99,2 // B,3,77 // C,9,1")
    assert all(number in asked(data).text for number in ("9 ", "77", "99"))
    assert "77" in asked(data, missing=[99]).text
    assert "77" in asked(data, valid=[9, 99]).text
    assert summary(answered(data, "Count only 99")) == "A: v=2 | B: u=3 v=77 | C: u=9 v=1"


def test_many_different_slips_are_all_shown():
    rows = [f"P{number},{number % 5},{1 + number % 7}" for number in range(400)]
    slips = range(12, 40, 2)
    question = asked(lines(" // ".join(["id,u,v", *rows, *(f"S{slip},1,{slip}" for slip in slips)])))
    assert question.choices[0].options == {"missing": list(slips)}


@pytest.mark.parametrize(
    "derive", [lambda u, v, w: v + w, lambda u, v, w: (v + w) / 2, lambda *all: sum(map(bool, all))]
)
def test_a_subscale_or_count_with_an_ordinary_name_is_asked_about(derive):
    scores = [(number % 3, number % 4, number % 5) for number in range(20)]
    rows = [["id", "u", "v", "w", "Anx"], *([f"P{at}", *row, derive(*row)] for at, row in enumerate(scores))]
    assert answered(as_xlsx(rows), "Read it this way").items == ("u", "v", "w")


def test_many_columns_of_one_kind_are_one_question():
    header = ",".join(f"q{number}" for number in range(30))
    data = lines(f"id,{header} // A{',Yes' * 30} // B{',No' * 30}")
    assert answered(data, "Count as scores").scores.sum(axis=1).tolist() == [30, 0]


def test_a_question_carries_the_preview():
    reading = asked(lines("id,u,v,Sex // A,1,2,1 // B,3,4,2")).reading
    assert (reading.data, reading.layout, reading.cases, reading.items) == (
        None,
        "table",
        ("A", "B"),
        ("u", "v"),
    )
    assert [column.role for column in reading.columns] == ["label", "item", "item", "attribute"]
    assert reading.columns[1].sample == ("1", "3")


def test_blanks_are_told_from_zeros_and_stay_blank_when_shifted():
    table = read_table(lines("id,u,v,w // A,0,,99 // B,NA,2,1"), missing=[99], shift=True)
    assert table.scores.tolist() == [[1, 0, 0], [0, 3, 2]]
    assert table.blank.tolist() == [[False, True, True], [True, False, False]]


def test_workbook_rows_keep_their_numbers():
    rows = [[], [], [None, None, "id", "u", "v"], [None, None, "A", 1, 2], [None, None, "B", "l", 4]]
    assert asked(as_xlsx(rows)).text.startswith('Row 5 (B), column "u"')


def test_a_sheet_is_chosen_when_two_hold_tables():
    data = as_xlsx([["id", "u", "v"], ["A", 1, 2]], Later=[["id", "u", "v"], ["B", 3, 4]], Notes=[["Read me"]])
    assert asked(data).reading.sheets == ("Data", "Later", "Notes")
    assert answered(data, "Later").cases == read_table(data, sheet=2).cases == ("B",)


def test_another_encoding_can_be_named():
    data = "id,Żółć,Sen\nŁucja,1,2\n".encode("cp1250")
    assert "encoding" in str(read(data).notices[0])
    assert summary(read_table(data, encoding="cp1250")) == "Łucja: Żółć=1 Sen=2"
    assert {"encoding": "cp1250"} in [choice.options for choice in asked(data, encoding="utf-8").choices]


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"$FL2@(#) IBM SPSS", "SPSS"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"", "no data"),
        (b'id,u\n"A,1\nB,2\n', "quotation mark"),
        ("no such file.csv", "cannot be opened"),
    ],
)
def test_what_cannot_be_read_is_named(data, advice):
    with pytest.raises(InputError, match=advice):
        read_table(data)
