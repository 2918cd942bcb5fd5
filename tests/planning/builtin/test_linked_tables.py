"""The built-in planner on tables of pairs, where a join can count a row twice or go astray."""

import pytest
from support import built

FILES = {
    "data/artist.csv": "aid,name\n1,Ana\n2,Bo\n3,Cy\n",
    "data/album.csv": "alid,title,year,track_num,sid\n"
    "1,Glass,2019,10,1\n2,Salt,2021,7,1\n3,Echoes,2020,10,2\n4,Tide,2019,12,1\n",
    "data/studio.csv": "sid,name,city\n1,Hansa,Oslo\n2,Sun,Lima\n",
    "data/genre.csv": "gid,name\n1,Jazz\n2,Soul\n",
    # One pair stands twice.
    "data/performs.csv": "aid,alid\n1,1\n1,3\n1,3\n2,1\n2,2\n2,4\n",
    "data/genre_album.csv": "gid,alid\n1,2\n2,1\n2,3\n1,4\n2,4\n",
    "data/genre_artist.csv": "gid,aid\n1,1\n2,2\n1,3\n2,3\n",
}


@pytest.fixture(scope="module")
def music(tmp_path_factory):
    with built(tmp_path_factory.mktemp("music"), FILES) as domain:
        yield domain


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many albums did each artist perform?", [["Ana", 2], ["Bo", 3], ["Cy", 0]]),
        ("What is the total number of tracks for each artist?", [["Ana", 20], ["Bo", 29]]),
        ("Which albums have more than 10 tracks?", ["Tide"]),
        ("How many tracks does Salt have?", 7),
        ("What is the most recent album?", "Salt"),
        ("Which artists are in the genre Jazz?", ["Ana", "Cy"]),
        ("Which artists have albums in Lima?", ["Ana"]),
        ("Which Jazz artists have albums?", ["Ana"]),
        ("Which artists have albums in the genre Jazz?", ["Bo"]),
        ("Which artists have Jazz albums?", ["Bo"]),
    ],
)
def test_answers(music, question, answer):
    reply = music.ask(question)
    assert reply.matches(answer), (reply.result, reply.action)


@pytest.mark.parametrize(
    "question",
    [
        "List the tracks of Salt.",
        "Which artists have more than 10 tracks?",
        "Which artists have albums with Bo?",
        "Which artists are in Lima?",
        "How many artists have albums in each genre?",
        "Which artist has the most albums in the Jazz genre?",
    ],
)
def test_what_could_go_either_way_is_a_gap(music, question):
    reply = music.ask(question)
    assert reply.status == "gap", reply.action
