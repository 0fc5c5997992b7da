from tests.clients import answer, problem


def leave(member, days):
    return member.post("/api/holiday", json={"days": days})


def test_a_holiday_pauses_the_clock_and_is_logged(calendar, timed, axis, soviet):
    calendar.wait(days=2)
    assert answer(leave(axis, 10))["days_left"] == 20
    assert calendar.hours_left(soviet.view(timed)) == 24 + 240
    assert "holiday of 10 days" in soviet.log(timed)[-1]["text"]
    calendar.wait(days=10, hours=23)
    problem(soviet.post(f"/api/games/{timed}/timeout"), 409)
    calendar.wait(hours=2)
    answer(soviet.post(f"/api/games/{timed}/timeout"))


def test_a_turn_that_comes_during_a_holiday_is_timed_from_its_end(
    told, calendar, timed, axis, soviet
):
    answer(leave(soviet, 10))
    assert calendar.hours_left(axis.view(timed)) == 72, "the opponent's clock runs on"
    calendar.wait(days=1)
    axis.end_turn(timed)
    assert calendar.hours_left(axis.view(timed)) == 9 * 24 + 72
    assert told(timed)[-1][2].endswith("You have 3 days from the end of your holiday.")


def test_coming_back_early_restarts_the_clock_and_returns_whole_days(calendar, timed, axis):
    calendar.wait(days=1)
    answer(leave(axis, 10))
    calendar.wait(days=3, hours=5)
    assert answer(axis.delete("/api/holiday")) == {"days_left": 26, "ends_at": None}
    view = axis.view(timed)
    assert (calendar.hours_left(view), view["clock"]["paused_until"]) == (48, None)
    problem(axis.delete("/api/holiday"), 409)


def test_a_holiday_does_not_rescue_a_clock_that_has_run_out(calendar, timed, axis, soviet):
    calendar.wait(days=4)
    answer(leave(axis, 10))
    answer(soviet.post(f"/api/games/{timed}/timeout"))


def test_the_allowance_is_for_a_calendar_year(calendar, axis):
    answer(leave(axis, 25))
    problem(leave(axis, 1), 409)
    calendar.wait(days=26)
    assert "5 days" in problem(leave(axis, 6), 422)["detail"]
    calendar.wait(days=300)
    assert answer(axis.get("/api/holiday")) == {"days_left": 30, "ends_at": None}


def test_a_seat_s_clock_follows_the_holidays_of_whoever_holds_it(calendar, timed, axis, outsider):
    def hand_on(player, successor):
        answer(player.put(f"/api/games/{timed}/successor", json={"name": successor.name}))
        return calendar.hours_left(answer(successor.join(timed)))

    calendar.wait(days=1)
    answer(leave(outsider, 10))
    assert hand_on(axis, outsider) == 240 + 48
    calendar.wait(days=1)
    assert hand_on(outsider, axis) == 48
