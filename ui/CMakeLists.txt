file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_library(breakeven_ui STATIC ${sources})
set_target_properties(breakeven_ui PROPERTIES AUTOMOC ON UNITY_BUILD ${BREAKEVEN_UNITY})
target_link_libraries(breakeven_ui PUBLIC breakeven_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_precompile_headers(breakeven_ui PRIVATE ${common_headers} <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QPainter> <QTimer>)
# TBB has a function named emit.
target_compile_definitions(breakeven_ui PUBLIC QT_NO_EMIT)
