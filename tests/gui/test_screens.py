from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QScrollArea, QVBoxLayout

from workbench.gui.screens import fit_to_screen


def test_a_dialog_too_tall_for_the_screen_shrinks_and_scrolls_to_its_last_button(frame):
    dialog = QDialog(frame)
    layout, buttons = QVBoxLayout(dialog), [QPushButton(str(number)) for number in range(60)]
    for button in buttons:
        layout.addWidget(button)
    dialog.show()
    fit_to_screen(dialog)
    QApplication.processEvents()
    assert dialog.screen().availableGeometry().contains(dialog.frameGeometry())
    dialog.findChild(QScrollArea).ensureWidgetVisible(buttons[-1])
    assert not buttons[-1].visibleRegion().isEmpty()
    dialog.close()
