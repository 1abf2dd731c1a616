//! The workbench in a real browser, with presses that take time and a server that is slow to answer.

mod board;
mod cards;
mod files;
mod keeping;
mod opponents;
mod page;
#[path = "../suite/served.rs"]
mod served;
mod site;
mod steadiness;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

const BACKSPACE: char = '\u{e003}';
const ENTER: char = '\u{e007}';
const ARROW_LEFT: char = '\u{e012}';
const ARROW_UP: char = '\u{e013}';

fn main() -> ExitCode {
    macro_rules! named {
        ($($test:path),* $(,)?) => { [$((stringify!($test), $test as fn(u16))),*] };
    }
    let tests = named![
        board::both_layers_move_and_a_passenger_is_carried,
        board::a_quiet_move_is_refused_for_the_forced_jump,
        board::a_chain_is_played_hop_by_hop,
        board::a_checker_is_dropped,
        board::a_position_is_set_up_and_a_promotion_chosen,
        board::pieces_move_on_hexagons_from_either_side,
        board::a_piece_is_dragged_and_an_answer_slides,
        board::a_press_on_a_stack_picks_the_piece_that_can_move,
        board::a_chain_ends_where_it_began,
        board::the_waiting_players_pocket_is_not_the_movers,
        board::a_double_click_plays_a_typed_move_once,
        board::a_phone_has_all_that_play_needs_on_one_screen,
        cards::a_card_is_played,
        cards::the_computers_cards_never_reach_the_page,
        cards::two_people_take_turns_to_look,
        cards::cards_are_read_and_dice_and_marks_seen,
        cards::idle_windows_are_passed_on_request,
        files::edited_rules_come_into_play_and_faulty_ones_do_not,
        files::a_saved_ruling_passes_verify,
        files::a_counterexample_is_stepped_through,
        files::a_visit_leaves_the_game_and_its_options_as_they_were,
        files::a_report_is_never_of_other_rules_than_those_on_disk,
        files::a_running_test_can_be_cancelled_after_a_reload,
        files::faulty_rulings_are_shown_with_their_fault,
        files::a_link_to_an_unknown_variant_offers_the_known_ones,
        files::the_served_file_is_edited_and_saved_but_never_over_a_change,
        files::a_rule_is_changed_and_a_piece_designed_in_a_new_variant,
        files::a_link_with_hidden_hands_says_so_and_keeps_them_covered,
        files::a_phone_shows_a_rulings_question_and_returns_to_the_list,
        files::a_ruling_of_ones_own_is_refused_as_typed_then_saved_and_found,
        keeping::reload_and_back_keep_the_players_the_flip_and_later_moves,
        keeping::a_draft_outlasts_tabs_and_reloads_and_has_its_own_undo,
        keeping::a_record_is_chosen_varied_and_saved_whole,
        opponents::the_keyboard_moves_and_the_computer_answers,
        opponents::at_an_earlier_move_either_may_play_for_the_computer,
        opponents::a_press_stops_two_computers,
        opponents::a_piece_stays_in_hand_while_the_other_board_moves,
        opponents::a_draw_is_claimed_or_played_past,
        opponents::a_hint_is_drawn_and_a_resignation_names_the_winner,
        steadiness::the_next_ruling_stays_put_once_one_is_overruled,
        steadiness::an_error_in_a_set_up_moves_no_control,
        steadiness::a_square_pressed_as_set_up_opens_gets_its_piece,
        steadiness::a_fix_cannot_be_pressed_while_it_is_for_an_older_text,
    ];
    let of_site = named![
        site::the_tutorial_is_followed_and_its_link_opens_elsewhere,
        site::a_link_overwrites_no_draft_and_its_text_stays_text,
        site::it_works_offline_and_a_test_can_be_cancelled,
    ];
    let tests = of_site.into_iter().filter(|_| std::env::var_os(site::FOLDER).is_some()).chain(tests);
    let driver = page::driver().expect("Chromium is installed, and chromedriver is on the path");
    let port = driver.port;
    let trial = |(name, test): (&str, fn(u16))| {
        let run = move || {
            test(port);
            Ok(())
        };
        Trial::test(name, run)
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).collect()).exit_code()
}
